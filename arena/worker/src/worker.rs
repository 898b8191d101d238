//! A worker: its threads and memory, and all that it does with them until it is stopped.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use arena_sandbox::MemoryBudget;
use arena_store::{Complaints, Store};
use arena_tournaments::Host;
use parking_lot::Mutex;
use tokio::sync::{Semaphore, watch};
use tokio::task::JoinSet;

use crate::dispatch::Dispatcher;
use crate::programs::Programs;
use crate::room::Room;

/// Finds games whose lease has lapsed, and makes up for a lost notification.
pub(crate) const POLL: Duration = Duration::from_secs(1);
pub(crate) const ERROR_PAUSE: Duration = Duration::from_millis(500);
const HANDBACK_TIMEOUT: Duration = Duration::from_millis(2500);

/// What a worker has done since it started.
#[derive(Debug, Default)]
pub struct Output {
    /// The results that it stored.
    pub games: AtomicU64,
    /// Those that ended in an error.
    pub failed_batches: AtomicU64,
    /// The games that it took back from workers that had died or fallen silent.
    pub lapsed_games: AtomicU64,
}

#[derive(Clone)]
pub struct Worker {
    pub(crate) store: Store,
    pub(crate) programs: Programs,
    pub(crate) budget: MemoryBudget,
    pub(crate) room: Room,
    /// It has no budget, since a game's memory is taken from `room` first.
    pub(crate) host: Host,
    pub(crate) free_threads: Arc<Semaphore>,
    pub(crate) jobs: usize,
    pub(crate) output: Arc<Output>,
    pub(crate) passed_test_at: Arc<Mutex<Option<Instant>>>,
    stopping: watch::Sender<bool>,
}

impl Worker {
    /// A worker for so many games at once. With none, it claims nothing.
    pub fn new(store: Store, programs: Programs, jobs: usize, budget: MemoryBudget) -> Worker {
        let room = Room::new(budget.bytes(), most_games(jobs));
        let host = Host { memory: MemoryBudget::new(u64::MAX), transcripts: None };
        let free_threads = Arc::new(Semaphore::new(jobs));
        let (output, passed_test_at, stopping) = (Arc::default(), Arc::default(), watch::Sender::new(false));
        Worker { store, programs, budget, room, host, free_threads, jobs, output, passed_test_at, stopping }
    }

    /// How many bots its sandbox must have room for: those of its games, of a self-test on each thread, and of a review.
    pub fn most_players(jobs: usize) -> usize {
        2 * (most_games(jobs) + jobs) + 1
    }

    pub fn output(&self) -> Arc<Output> {
        self.output.clone()
    }

    pub fn busy_threads(&self) -> usize {
        self.jobs - self.free_threads.available_permits()
    }

    /// Plays until `stop`, then interrupts the bots and hands their games back uncharged.
    pub async fn run(&self, stop: impl Future<Output = ()>) {
        let mut batches = JoinSet::new();
        tokio::select! {
            () = stop => {}
            () = Dispatcher::new(self, &mut batches).run() => {}
            never = self.watch_leases() => match never {},
            never = self.review_games() => match never {},
        }
        self.stopping.send_replace(true);
        self.programs.sandbox.interrupt();
        let _ =
            tokio::time::timeout(HANDBACK_TIMEOUT, async { while batches.join_next().await.is_some() {} })
                .await;
    }

    pub(crate) async fn stopped(&self) {
        let _ = self.stopping.subscribe().wait_for(|&stopping| stopping).await;
    }

    /// Tries for as long as the database is out, so that no game is played twice for that. A stop ends it.
    pub(crate) async fn persist<T, F: Future<Output = arena_store::Result<T>>>(
        &self,
        task: &'static str,
        work: impl Fn() -> F,
    ) -> arena_store::Result<T> {
        let mut complaints = Complaints::about(task);
        loop {
            let outcome = work().await;
            complaints.note(outcome.as_ref());
            match outcome {
                Err(error) if error.is_outage() && !*self.stopping.borrow() => {}
                outcome => return outcome,
            }
            tokio::time::sleep(ERROR_PAUSE).await;
        }
    }

    async fn watch_leases(&self) -> Infallible {
        let mut complaints = Complaints::about("look for lapsed leases");
        loop {
            if let Some(games @ 1..) = complaints.note(self.store.take_back_lapsed_games().await) {
                tracing::warn!("{games} games are taken back from a worker that has died or fallen silent");
                self.output.lapsed_games.fetch_add(games as u64, Ordering::Relaxed);
            }
            tokio::time::sleep(POLL).await;
        }
    }
}

/// Running or paused.
fn most_games(jobs: usize) -> usize {
    2 * jobs + 16
}
