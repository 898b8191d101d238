//! What a worker keeps of a tournament while it plays its games.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use arena_store::Assignment;

/// Games are claimed and stored in batches of about this much play.
pub(crate) const BATCH_TIME: Duration = Duration::from_millis(200);
const LARGEST_BATCH: usize = 1000;

pub(crate) struct Task {
    pub assignment: Assignment,
    batch_size: AtomicUsize,
}

impl Task {
    pub fn new(assignment: Assignment) -> Task {
        Task { assignment, batch_size: AtomicUsize::new(1) }
    }

    pub fn batch_size(&self) -> usize {
        self.batch_size.load(Ordering::Relaxed)
    }

    /// Grows by steps only, since one quick game says little of the next pair.
    pub fn fit_batch_size(&self, games: usize, took: Duration) {
        let fitting = games as f64 * BATCH_TIME.div_duration_f64(took);
        self.batch_size.store((fitting as usize).min(4 * games).clamp(1, LARGEST_BATCH), Ordering::Relaxed);
    }
}
