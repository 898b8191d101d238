use arena_sandbox::THREAD_STACK_BYTES;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ThreadPriority {
    Normal,
    /// Behind the site's own threads. Only Linux can lower one thread's priority.
    Low,
}

impl ThreadPriority {
    fn give_to_this_thread(self) {
        if self == ThreadPriority::Low && cfg!(target_os = "linux") {
            // Where this is refused, the work is still done; pages only wait a little longer.
            let _ = rustix::process::nice(10);
        }
    }
}

/// One game at a time for each core.
pub fn default_jobs() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// The only threads on which bots run.
pub fn game_threads(jobs: usize, priority: ThreadPriority) -> Result<ThreadPool, ThreadPoolBuildError> {
    ThreadPoolBuilder::new()
        .num_threads(jobs)
        .stack_size(THREAD_STACK_BYTES)
        .thread_name(|index| format!("game-{index}"))
        // A panic is printed where it happens, and fails only the work that it was part of.
        .panic_handler(drop)
        .start_handler(move |_| priority.give_to_this_thread())
        .build()
}
