//! Whether a fault is a game's or this machine's. A broken machine must not use up the tries of sound games.

use std::time::{Duration, Instant};

use arena_players::HostFault;
use arena_store::Complaints;
use arena_tournaments::{Conditions, Contestant, Game, house};

use crate::{Worker, WorkerError, on_a_new_thread};

/// How long the result of a self-test stands.
const TEST_INTERVAL: Duration = Duration::from_secs(5);

/// Why a batch ended early.
pub(crate) struct Setback {
    pub error: WorkerError,
    /// The ids of the games that may have caused it.
    pub suspects: Vec<i64>,
}

impl WorkerError {
    pub(crate) fn may_be_a_games(&self) -> bool {
        match self {
            WorkerError::Store(error) => !error.is_outage(),
            WorkerError::Host(HostFault::Interrupted | HostFault::Stalled) => false,
            WorkerError::Host(HostFault::Runtime(_)) | WorkerError::Module(_) | WorkerError::Thread(_) => {
                true
            }
        }
    }
}

impl Worker {
    /// Compiles a house bot and plays a game with it, unless that has just worked.
    pub(crate) async fn test_itself(&self, conditions: Conditions) -> Result<(), WorkerError> {
        let passed_at = || self.passed_test_at.lock();
        if passed_at().is_some_and(|at| at.elapsed() < TEST_INTERVAL) {
            return Ok(());
        }
        let (sandbox, host) = (self.programs.sandbox.clone(), self.host.clone());
        let test = move || {
            let bot = Contestant::new(sandbox.compile_afresh(&house::SIMPLE[0].module())?);
            Game::scheduled(conditions, 0, 1, &[], [&bot, &bot], &host)?.play(|_| ())?;
            Ok::<_, WorkerError>(())
        };
        on_a_new_thread(test).await??;
        *passed_at() = Some(Instant::now());
        Ok(())
    }

    pub(crate) async fn until_sound(&self, conditions: Conditions, cause: WorkerError) {
        let (mut complaints, mut outcome) = (Complaints::about("play any game on this machine"), Err(cause));
        while complaints.note(outcome).is_none() {
            tokio::time::sleep(TEST_INTERVAL).await;
            outcome = self.test_itself(conditions).await;
        }
    }
}
