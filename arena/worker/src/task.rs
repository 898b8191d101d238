//! What a worker keeps of a tournament while it plays its games.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering};
use std::time::Duration;

use arena_store::Assignment;

/// Games are claimed and stored in batches of about this much play.
pub(crate) const BATCH_TIME: Duration = Duration::from_millis(200);
const LARGEST_BATCH: usize = 1000;

pub(crate) struct Task {
    pub assignment: Assignment,
    /// Whether this worker has the memory for its games.
    pub fits: bool,
    batch_size: AtomicUsize,
    /// The microseconds of the game threads that it has had.
    served: AtomicU64,
}

impl Task {
    pub fn new(assignment: Assignment, fits: bool) -> Task {
        Task { assignment, fits, batch_size: AtomicUsize::new(1), served: AtomicU64::new(0) }
    }

    pub fn served(&self) -> u64 {
        self.served.load(Ordering::Relaxed)
    }

    /// Time in which it had nothing to play, or did not exist, is not owed to it.
    pub fn catch_up(&self, served: u64) {
        self.served.fetch_max(served, Ordering::Relaxed);
    }

    pub fn batch_size(&self) -> usize {
        self.batch_size.load(Ordering::Relaxed)
    }

    /// The batch size grows by steps only, since one quick game says little of the next pair.
    pub fn note_batch(&self, games: usize, took: Duration) {
        self.served.fetch_add(took.as_micros() as u64, Ordering::Relaxed);
        let fitting = games as f64 * BATCH_TIME.div_duration_f64(took);
        self.batch_size.store((fitting as usize).min(4 * games).clamp(1, LARGEST_BATCH), Ordering::Relaxed);
    }
}
