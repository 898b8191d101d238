//! What a worker keeps of a tournament while it plays its games.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use arena_sandbox::{Program, Sandbox};
use arena_store::{Assignment, Store};
use tokio::sync::OnceCell;

use crate::WorkerError;

/// Games are claimed and stored in batches of about this much play.
pub(crate) const BATCH_TIME: Duration = Duration::from_millis(200);
const LARGEST_BATCH: usize = 1000;

pub(crate) struct Task {
    pub assignment: Assignment,
    programs: Vec<OnceCell<Program>>,
    batch_size: AtomicUsize,
}

impl Task {
    pub fn new(assignment: Assignment) -> Task {
        Task {
            programs: vec![OnceCell::new(); assignment.entrants.len()],
            assignment,
            batch_size: AtomicUsize::new(1),
        }
    }

    /// The entrant's bot, compiled when it is first needed and on nobody's clock.
    pub async fn program(
        &self,
        entrant: usize,
        store: &Store,
        sandbox: &Sandbox,
    ) -> Result<Program, WorkerError> {
        let compile = async || {
            let (module, sandbox) =
                (store.module(&self.assignment.entrants[entrant].bot.sha256).await?, sandbox.clone());
            Ok(tokio::task::spawn_blocking(move || sandbox.compile(&module))
                .await
                .map_err(WorkerError::thread)??)
        };
        self.programs[entrant].get_or_try_init(compile).await.cloned()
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
