//! Fitting a table of many bots takes seconds, and hundreds of megabytes. So such a table is stored, the scheduler
//! brings it up to date, and a process makes one at a time.

use std::sync::{Arc, LazyLock};

use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};
use tokio::sync::{Mutex, OwnedMutexGuard, oneshot};

use crate::{Error, Result};

#[derive(Default)]
pub(crate) struct FitLocks {
    /// Held by the one reader of Elo tables who is fitting.
    pub reader: Mutex<()>,
    large: Arc<Mutex<()>>,
}

/// The right to fit a large table.
pub(crate) type LargeFitGuard = OwnedMutexGuard<()>;

impl FitLocks {
    pub async fn lock_for_large_table(&self) -> LargeFitGuard {
        self.large.clone().lock_owned().await
    }
}

/// Runs on another thread. The guard goes with it, since the work goes on if its caller is cancelled.
pub(crate) async fn compute<T: Send + 'static>(
    guard: Option<LargeFitGuard>,
    fit: impl FnOnce() -> T + Send + 'static,
) -> Result<(T, Option<LargeFitGuard>)> {
    // Always the same one, since the allocator keeps for each thread much of what that thread has freed.
    static FOR_LARGE_TABLES: LazyLock<std::result::Result<ThreadPool, ThreadPoolBuildError>> =
        LazyLock::new(|| {
            let thread = ThreadPoolBuilder::new().num_threads(1).thread_name(|_| "fit".into());
            thread.start_handler(lower_priority).panic_handler(drop).build()
        });
    if guard.is_none() {
        return Ok((tokio::task::spawn_blocking(fit).await.map_err(Error::internal)?, None));
    }
    let (sender, fitted) = oneshot::channel();
    FOR_LARGE_TABLES.as_ref().map_err(Error::internal)?.spawn(move || drop(sender.send((fit(), guard))));
    fitted.await.map_err(Error::internal)
}

/// Behind the site's own threads. Only Linux can do that for one thread, and a refusal does no harm.
fn lower_priority(_thread: usize) {
    if cfg!(target_os = "linux") {
        let _ = rustix::process::nice(10);
    }
}
