//! Whether a fault is a game's or this machine's. A broken machine must not use up the tries of sound games.

use std::time::{Duration, Instant};

use arena_playing::{BotGame, Contestant};
use arena_store::ThrottledWarning;
use arena_tournaments::{Conditions, house};

use crate::threads::on_a_new_thread;
use crate::{Worker, WorkerError};

/// How long the result of a self-test stands.
const TEST_INTERVAL: Duration = Duration::from_secs(5);

impl Worker {
    /// Compiles a house bot and plays a game with it, unless that has just worked.
    pub(super) async fn self_test(&self, conditions: Conditions) -> Result<(), WorkerError> {
        let passed_at = || self.passed_test_at.lock();
        if passed_at().is_some_and(|at| at.elapsed() < TEST_INTERVAL) {
            return Ok(());
        }
        let (sandbox, host) = (self.programs.sandbox.clone(), self.host.clone());
        let test = move || {
            let bot = Contestant::new(sandbox.compile_afresh(&house::SIMPLE[0].module())?);
            BotGame::scheduled(conditions, 0, 1, &[], [&bot, &bot], &host)?.play(|_| ())?;
            Ok::<_, WorkerError>(())
        };
        on_a_new_thread(test).await??;
        *passed_at() = Some(Instant::now());
        Ok(())
    }

    pub(super) async fn until_self_test_passes(&self, conditions: Conditions, cause: WorkerError) {
        let (mut warning, mut outcome) =
            (ThrottledWarning::about("play any game on this machine"), Err(cause));
        while warning.note(outcome).is_none() {
            tokio::time::sleep(TEST_INTERVAL).await;
            outcome = self.self_test(conditions).await;
        }
    }
}
