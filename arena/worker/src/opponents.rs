//! The bots that people play. They have threads and memory of their own, so that no tournament keeps a person waiting.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use arena_players::HostFault;
use arena_sandbox::MemoryBudget;
use arena_store::{BotTurn, Complaints, Store, Wakeup};
use arena_tournaments::{Contestant, Game, Note, Priority, Turn, game_threads};
use rayon::ThreadPool;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::Instant;

use crate::{Programs, WorkerError, on_a_game_thread};

/// A quicker answer would land before the person has seen their own move.
const SOONEST_ANSWER: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub struct Opponents {
    store: Store,
    programs: Programs,
    memory: MemoryBudget,
    threads: Arc<ThreadPool>,
}

impl Opponents {
    /// For so many moves at once.
    pub fn new(
        store: Store,
        programs: Programs,
        jobs: usize,
        memory: MemoryBudget,
    ) -> Result<Opponents, WorkerError> {
        let threads = Arc::new(game_threads(jobs, Priority::Normal).map_err(WorkerError::thread)?);
        Ok(Opponents { store, programs, memory, threads })
    }

    /// A move that is cut off is asked for again, by any server.
    pub async fn run(&self) -> Infallible {
        let free_threads = Arc::new(Semaphore::new(self.threads.current_num_threads()));
        let mut wakeups = self.store.wakeups(Wakeup::BotTurn);
        let mut complaints = Complaints::about("look for bots' turns");
        loop {
            let thread = free_threads.clone().acquire_owned().await.ok();
            let Some(Some(turn)) = complaints.note(self.store.claim_bot_turn().await) else {
                wakeups.wait(POLL).await;
                continue;
            };
            let opponents = self.clone();
            tokio::spawn(async move {
                if let Err(error) = opponents.answer(turn, thread).await {
                    tracing::warn!("a bot will be asked for its move again: {error}");
                }
            });
        }
    }

    async fn answer(&self, turn: BotTurn, thread: Option<OwnedSemaphorePermit>) -> Result<(), WorkerError> {
        let soonest = Instant::now() + SOONEST_ANSWER;
        let (bot, asked, memory) =
            (self.programs.get(&turn.sha256).await?, turn.clone(), self.memory.clone());
        let (answer, note) = on_a_game_thread(&self.threads, move || choose(&asked, &bot, &memory)).await??;
        drop(thread);
        tokio::time::sleep_until(soonest).await;
        Ok(self.store.answer_bot_turn(&turn, answer, note).await?)
    }
}

fn choose(turn: &BotTurn, bot: &Contestant, memory: &MemoryBudget) -> Result<(Turn, Note), HostFault> {
    let BotTurn { conditions, start, moves, seeds, .. } = turn;
    let _reservation = memory.reserve(bot.most_memory(conditions))?;
    let sides = seeds.map(|seed| bot.side_against_person(conditions, seed));
    let mut game = Game::new(*conditions, start.clone(), moves, sides)
        .map_err(|error| HostFault::Runtime(format!("in a table's game, {error}")))?;
    Ok((game.turn()?, game.transcript().note_at(moves.len()).cloned().unwrap_or_default()))
}
