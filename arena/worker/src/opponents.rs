//! The bots that people play. They have threads and memory of their own, so that no tournament keeps a person waiting.
//! A move that proves slow begins again on a thread for slow moves, so that it keeps no quick one waiting either.

use std::collections::HashMap;
use std::convert::Infallible;
use std::pin::pin;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Weak};
use std::time::Duration;

use arena_players::HostFault;
use arena_playing::{BotGame, Contestant, JudgedMove, ThreadPriority, game_threads};
use arena_records::MoveNote;
use arena_sandbox::{MemoryBudget, Supervisor, supervise, thread_cpu_time};
use arena_store::{BotTurn, Store, ThrottledWarning, Wakeup};
use parking_lot::Mutex;
use rayon::ThreadPool;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout};

use crate::lease_renewal::LeaseRenewal;
use crate::threads::{SLICE, ThreadPermit, on_a_game_thread};
use crate::{ProgramCache, WorkerError};

/// A quicker answer would land before the person has seen their own move.
const SOONEST_ANSWER: Duration = Duration::from_millis(400);
const POLL: Duration = Duration::from_secs(1);
/// Of the processor, for a move of a metered second.
const QUICK: Duration = Duration::from_secs(4);
/// The same on each thread for slow moves, so that the slowest bots keep the merely slow from waiting.
const SLOW: [Option<Duration>; Opponents::SLOW_THREADS] = [Some(Duration::from_secs(60)), None];

type BotAnswer = (JudgedMove, MoveNote);

#[derive(Clone)]
pub struct Opponents {
    store: Store,
    programs: ProgramCache,
    memory: MemoryBudget,
    threads: Arc<ThreadPool>,
    slow: Arc<SlowMoves>,
}

struct SlowMoves {
    threads: Vec<ThreadPool>,
    /// The processor time of each one's last move, if that was slow.
    modules: Mutex<HashMap<String, Duration>>,
    /// Each has one slow move in play at a time, however many tables wait.
    owners: Mutex<HashMap<i64, Weak<Semaphore>>>,
}

/// Interrupts a move that is no longer wanted, or when its thread has had so much processor time.
struct MoveLimit {
    is_dropped: Arc<AtomicBool>,
    deadline: Option<Duration>,
}

impl Supervisor for MoveLimit {
    fn is_interrupted(&self) -> bool {
        self.is_dropped.load(Ordering::Relaxed)
            || self.deadline.is_some_and(|deadline| thread_cpu_time() > deadline)
    }
}

impl Opponents {
    /// Their memory is beyond the budget.
    pub const SLOW_THREADS: usize = 2;

    /// For so many quick moves at once.
    pub fn new(
        store: Store,
        programs: ProgramCache,
        jobs: usize,
        memory: MemoryBudget,
    ) -> Result<Opponents, WorkerError> {
        let threads = Arc::new(game_threads(jobs, ThreadPriority::Normal).map_err(WorkerError::thread)?);
        let slow = SLOW.iter().map(|_| game_threads(1, ThreadPriority::Low).map_err(WorkerError::thread));
        let slow = slow.collect::<Result<_, _>>()?;
        let slow = Arc::new(SlowMoves { threads: slow, modules: Mutex::default(), owners: Mutex::default() });
        Ok(Opponents { store, programs, memory, threads, slow })
    }

    /// A move that is cut off is asked for again, by any server.
    pub async fn run(&self) -> Infallible {
        let free_threads = Arc::new(Semaphore::new(self.threads.current_num_threads()));
        let mut wakeups = self.store.wakeups(Wakeup::BotTurn);
        let mut warning = ThrottledWarning::about("look for bots' turns");
        loop {
            let thread = free_threads.clone().acquire_owned().await.ok();
            let Some(Some(turn)) = warning.note(self.store.claim_bot_turn().await) else {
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

    async fn answer(&self, turn: BotTurn, thread: Option<ThreadPermit>) -> Result<(), WorkerError> {
        let (soonest, is_dropped) = (Instant::now() + SOONEST_ANSWER, Arc::<AtomicBool>::default());
        let (JudgedMove { answer, used }, note) = tokio::select! {
            answer = self.think(&turn, thread, &is_dropped) => answer?,
            () = self.keep_lease(turn.clone()) => {
                is_dropped.store(true, Ordering::Relaxed);
                return Ok(());
            }
        };
        tokio::time::sleep_until(soonest).await;
        let answer = answer.map_err(|failure| (failure.fault, failure.reason));
        Ok(self.store.answer_bot_turn(&turn, answer, used, note).await?)
    }

    /// Returns when the person has moved on or left, or another server has the turn.
    async fn keep_lease(&self, mut turn: BotTurn) {
        let mut renewal = LeaseRenewal::new(&self.store, Wakeup::Table(turn.table_id));
        loop {
            renewal.due().await;
            if renewal.note(self.store.renew_bot_turn(&mut turn).await) == Some(false) {
                return;
            }
        }
    }

    async fn think(
        &self,
        turn: &BotTurn,
        mut thread: Option<ThreadPermit>,
        is_dropped: &Arc<AtomicBool>,
    ) -> Result<BotAnswer, WorkerError> {
        let mut compiling = pin!(self.programs.get(&turn.sha256));
        let bot = match timeout(SLICE, &mut compiling).await {
            Ok(bot) => bot?,
            Err(_) => {
                thread = None;
                compiling.await?
            }
        };
        // Gives the answer, and the processor time that it took.
        let work = |memory: Option<MemoryBudget>, most: Option<Duration>| {
            let (turn, bot, is_dropped) = (turn.clone(), bot.clone(), is_dropped.clone());
            move || {
                let began = thread_cpu_time();
                let _supervision =
                    supervise(Arc::new(MoveLimit { is_dropped, deadline: most.map(|most| began + most) }));
                (choose(&turn, &bot, memory), thread_cpu_time() - began)
            }
        };
        let memory = Some(self.memory.clone());
        let Some(owner_id) = turn.owner_id else {
            return Ok(on_a_game_thread(&self.threads, work(memory, None)).await?.0?);
        };
        let slow = self.slow.threads.iter().zip(SLOW).map(|(threads, most)| (threads, most, None));
        let lanes: Vec<_> = [(&*self.threads, Some(QUICK), memory)].into_iter().chain(slow).collect();
        let mut owners_turn = None;
        for (threads, most, memory) in lanes {
            if memory.is_none() && owners_turn.is_none() {
                drop(thread.take());
                owners_turn = self.slow.queue_of(owner_id).acquire_owned().await.ok();
            }
            let is_too_long = |time: Duration| most.is_some_and(|most| time > most);
            if self.slow.modules.lock().get(&turn.sha256).is_some_and(|&last| is_too_long(last)) {
                continue;
            }
            let (answer, took) = on_a_game_thread(threads, work(memory, most)).await?;
            self.slow.note(&turn.sha256, took);
            if !(is_too_long(took) && matches!(answer, Err(HostFault::Interrupted))) {
                return Ok(answer?);
            }
        }
        Err(HostFault::Interrupted.into())
    }
}

impl SlowMoves {
    fn note(&self, sha256: &str, took: Duration) {
        let mut modules = self.modules.lock();
        modules.remove(sha256);
        modules.extend((took > QUICK).then(|| (sha256.to_owned(), took)));
    }

    fn queue_of(&self, owner_id: i64) -> Arc<Semaphore> {
        let mut owners = self.owners.lock();
        owners.retain(|_, queue| queue.strong_count() > 0);
        let queue =
            owners.get(&owner_id).and_then(Weak::upgrade).unwrap_or_else(|| Arc::new(Semaphore::new(1)));
        owners.insert(owner_id, Arc::downgrade(&queue));
        queue
    }
}

fn choose(turn: &BotTurn, bot: &Contestant, memory: Option<MemoryBudget>) -> Result<BotAnswer, HostFault> {
    let BotTurn { conditions, start, moves, seeds, .. } = turn;
    let _reservation = memory.map(|memory| memory.reserve(bot.most_memory(conditions))).transpose()?;
    let sides = seeds.map(|seed| bot.side_against_person(conditions, seed));
    let mut game = BotGame::new(*conditions, start.clone(), moves, sides)
        .map_err(|error| HostFault::Runtime(format!("in a table's game, {error}")))?;
    Ok((game.turn()?, game.transcript().note_at(moves.len()).cloned().unwrap_or_default()))
}
