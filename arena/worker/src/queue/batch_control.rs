//! A batch's hold on a thread. The batch gives the thread back when it has had a slice of time, even in the
//! middle of a move, and waits until the dispatcher gives it one again.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};

use arena_sandbox::Supervisor;
use parking_lot::{Condvar, Mutex};
use tokio::sync::{Notify, watch};

use crate::threads::{SLICE, ThreadPermit};

/// Until then a batch keeps its memory, whoever waits for it.
pub(super) const LONG: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum BatchPhase {
    AwaitingMemory,
    Running,
    Compiling,
    Paused,
    Done,
}

struct State {
    phase: BatchPhase,
    /// With the time at which it was given.
    thread: Option<(ThreadPermit, Instant)>,
}

pub(super) struct BatchControl {
    /// In bytes. It has them from its admission on.
    pub memory: u64,
    admitted_at: OnceLock<Instant>,
    admission: Notify,
    state: Mutex<State>,
    resumed: Condvar,
    interrupted: watch::Sender<bool>,
    /// The microseconds of threads that its tournament has had.
    served: Arc<AtomicU64>,
    dispatcher: Arc<Notify>,
}

impl BatchControl {
    pub fn new(memory: u64, served: Arc<AtomicU64>, dispatcher: Arc<Notify>) -> BatchControl {
        BatchControl {
            memory,
            admitted_at: OnceLock::new(),
            admission: Notify::new(),
            state: Mutex::new(State { phase: BatchPhase::AwaitingMemory, thread: None }),
            resumed: Condvar::new(),
            interrupted: watch::Sender::new(false),
            served,
            dispatcher,
        }
    }

    pub fn phase(&self) -> BatchPhase {
        self.state.lock().phase
    }

    /// How long it has had its memory.
    pub fn age(&self) -> Option<Duration> {
        self.admitted_at.get().map(Instant::elapsed)
    }

    pub fn is_long(&self) -> bool {
        self.age() > Some(LONG)
    }

    /// Gives it its memory, and its first thread.
    pub fn admit(&self, thread: ThreadPermit) {
        let mut state = self.state.lock();
        if state.phase == BatchPhase::AwaitingMemory {
            let now = *self.admitted_at.get_or_init(Instant::now);
            (state.phase, state.thread) = (BatchPhase::Running, Some((thread, now)));
            self.admission.notify_one();
        }
    }

    pub async fn admitted(&self) {
        self.admission.notified().await;
    }

    /// Gives its thread back, if it has one.
    pub fn release_thread(&self, phase: BatchPhase) {
        self.enter(&mut self.state.lock(), phase);
    }

    fn enter(&self, state: &mut State, phase: BatchPhase) {
        state.phase = phase;
        if let Some((_thread, since)) = state.thread.take() {
            self.served.fetch_add(since.elapsed().as_micros() as u64, Ordering::Relaxed);
        }
        self.dispatcher.notify_one();
    }

    /// Returns the thread unless the batch is paused.
    pub fn resume(&self, thread: ThreadPermit) -> Option<ThreadPermit> {
        let mut state = self.state.lock();
        if state.phase != BatchPhase::Paused {
            return Some(thread);
        }
        (state.phase, state.thread) = (BatchPhase::Running, Some((thread, Instant::now())));
        self.resumed.notify_one();
        None
    }

    pub fn interrupt(&self) {
        self.interrupted.send_replace(true);
        let _state = self.state.lock();
        self.resumed.notify_one();
    }

    pub async fn interrupted(&self) {
        let _ = self.interrupted.subscribe().wait_for(|&interrupted| interrupted).await;
    }
}

impl Supervisor for BatchControl {
    fn is_interrupted(&self) -> bool {
        *self.interrupted.borrow()
    }

    /// Returns with a thread and time left in its slice, or interrupted.
    fn give_way(&self) {
        let mut state = self.state.lock();
        if state.thread.as_ref().is_some_and(|(_, since)| since.elapsed() < SLICE) {
            return;
        }
        self.enter(&mut state, BatchPhase::Paused);
        self.resumed
            .wait_while(&mut state, |state| state.phase == BatchPhase::Paused && !self.is_interrupted());
    }
}
