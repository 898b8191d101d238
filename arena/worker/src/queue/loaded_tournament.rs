//! What a worker keeps of a tournament while it plays its games.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use arena_playing::most_memory_of_a_game;
use arena_sandbox::MemoryBudget;
use arena_store::{Assignment, Store};

use crate::WorkerError;

/// Games are claimed and stored in batches of about this much play.
pub(super) const BATCH_TIME: Duration = Duration::from_millis(200);
const LARGEST_BATCH: usize = 1000;

pub(super) struct LoadedTournament {
    pub assignment: Assignment,
    /// Whether this worker has the memory for its games.
    pub fits: bool,
    batch_size: AtomicUsize,
}

impl LoadedTournament {
    pub async fn load(
        store: &Store,
        budget: &MemoryBudget,
        id: i64,
    ) -> Result<Arc<LoadedTournament>, WorkerError> {
        let assignment = store.assignment(id).await?;
        let room = budget.admits(most_memory_of_a_game(&assignment.tournament.conditions));
        let fits = room
            .inspect_err(|fault| tracing::warn!("tournament {id} is left to other workers: {fault}"))
            .is_ok();
        Ok(Arc::new(LoadedTournament { assignment, fits, batch_size: AtomicUsize::new(1) }))
    }

    pub fn id(&self) -> i64 {
        self.assignment.tournament.id
    }

    pub fn batch_size(&self) -> usize {
        self.batch_size.load(Ordering::Relaxed)
    }

    /// The batch size grows by steps only, since one quick game says little of the next pair.
    pub fn note_batch(&self, games: usize, took: Duration) {
        let fitting = games as f64 * BATCH_TIME.div_duration_f64(took);
        self.batch_size.store((fitting as usize).min(4 * games).clamp(1, LARGEST_BATCH), Ordering::Relaxed);
    }
}
