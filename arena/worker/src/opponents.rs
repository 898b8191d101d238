//! The bots that people play. They have threads of their own, so that no tournament keeps a person waiting.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use arena_referee::{ClockKind, Span, TimeControl};
use arena_rules::Position;
use arena_sandbox::{HostFault, Program, Sandbox};
use arena_store::{BotTurn, Store, Wakeup};
use arena_tournaments::{Conditions, Game, Priority, Turn, game_threads};
use rayon::ThreadPool;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, oneshot};
use tokio::time::Instant;

use crate::WorkerError;
use crate::programs::{LazyProgram, Programs};

const MOVE_TIME: Span = Span::from_millis(1000);
/// A quicker answer would land before the person has seen their own move.
const SOONEST_ANSWER: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_secs(1);
const PROGRAMS_KEPT: usize = 32;

#[derive(Clone)]
pub struct Opponents {
    store: Store,
    sandbox: Sandbox,
    threads: Arc<ThreadPool>,
}

impl Opponents {
    /// For so many moves at once.
    pub fn new(store: Store, jobs: usize) -> Result<Opponents, WorkerError> {
        let threads = Arc::new(game_threads(jobs, Priority::Normal).map_err(WorkerError::thread)?);
        Ok(Opponents { store, sandbox: Sandbox::new(jobs)?, threads })
    }

    /// A move that is cut off is asked for again, by any server.
    pub async fn run(&self) -> Infallible {
        let free_threads = Arc::new(Semaphore::new(self.threads.current_num_threads()));
        let (mut programs, mut recent) = (Programs::default(), VecDeque::new());
        let mut wakeups = self.store.wakeups(Wakeup::BotTurn);
        loop {
            let thread = free_threads.clone().acquire_owned().await.ok();
            let claimed = self.store.claim_bot_turn().await;
            let claimed = claimed.inspect_err(|error| tracing::warn!("cannot look for bots' turns: {error}"));
            let Ok(Some(turn)) = claimed else {
                wakeups.wait(POLL).await;
                continue;
            };
            let program = programs.for_modules([&turn.sha256].into_iter()).remove(0);
            recent.retain(|kept| !Arc::ptr_eq(kept, &program));
            recent.push_front(program.clone());
            recent.truncate(PROGRAMS_KEPT);
            let opponents = self.clone();
            tokio::spawn(async move {
                if let Err(error) = opponents.answer(turn, &program, thread).await {
                    tracing::warn!("a bot will be asked for its move again: {error}");
                }
            });
        }
    }

    async fn answer(
        &self,
        turn: BotTurn,
        program: &LazyProgram,
        thread: Option<OwnedSemaphorePermit>,
    ) -> Result<(), WorkerError> {
        let soonest = Instant::now() + SOONEST_ANSWER;
        let (program, asked) = (program.get(&self.store, &self.sandbox).await?, turn.clone());
        let (sender, chosen) = oneshot::channel();
        self.threads.spawn(move || drop(sender.send(choose(&asked, &program))));
        let Turn { answer, .. } = chosen.await.map_err(WorkerError::thread)??;
        drop(thread);
        tokio::time::sleep_until(soonest).await;
        Ok(self.store.answer_bot_turn(&turn, answer.map_err(|failure| (failure.fault, failure.deed))).await?)
    }
}

/// A fresh instance for each move, so that a game which waits for a person holds no memory.
fn choose(turn: &BotTurn, program: &Program) -> Result<Turn, HostFault> {
    let conditions = Conditions {
        variant: turn.variant,
        clock: ClockKind::Metered,
        time: TimeControl { move_time: Some(MOVE_TIME), bank: None },
        startup_time: Conditions::DEFAULT_STARTUP_TIME,
        memory_mib: Conditions::DEFAULT_MEMORY_MIB,
        move_limit: None,
    };
    Game::new(conditions, Position::new(turn.variant), &turn.moves, [program; 2], [turn.seed; 2])
        .map_err(|error| HostFault::Runtime(format!("in a table's game, {error}")))?
        .turn()
}
