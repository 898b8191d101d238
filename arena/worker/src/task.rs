//! What a worker keeps of a tournament while it plays its games.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use arena_store::Assignment;

use crate::programs::{LazyProgram, Programs};

/// Games are claimed and stored in batches of about this much play.
pub(crate) const BATCH_TIME: Duration = Duration::from_millis(200);
const LARGEST_BATCH: usize = 1000;

pub(crate) struct Task {
    pub assignment: Assignment,
    /// One for each entrant.
    pub programs: Vec<Arc<LazyProgram>>,
    batch_size: AtomicUsize,
}

impl Task {
    pub fn new(assignment: Assignment, programs: &mut Programs) -> Task {
        let programs = programs.for_modules(assignment.entrants.iter().map(|entrant| &entrant.bot.sha256));
        Task { assignment, programs, batch_size: AtomicUsize::new(1) }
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
