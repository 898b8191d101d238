//! Keeps the game threads busy, and shares their time equally among the running tournaments. The ladder
//! gets what they leave.

use std::collections::HashMap;
use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

use arena_sandbox::MemoryBudget;
use arena_store::{Assignment, Complaints, LEASE, Store, Wakeup};
use arena_tournaments::{Host, Priority, game_threads};
use parking_lot::Mutex;
use rayon::ThreadPool;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::task::JoinSet;

use crate::WorkerError;
use crate::batch::Batch;
use crate::programs::Programs;
use crate::task::Task;

/// Finds games whose lease has lapsed, and makes up for a lost notification.
const POLL: Duration = Duration::from_secs(1);
const ERROR_PAUSE: Duration = Duration::from_millis(500);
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
    pub(crate) host: Host,
    pub(crate) threads: Arc<ThreadPool>,
    pub(crate) free_threads: Arc<Semaphore>,
    pub(crate) jobs: usize,
    pub(crate) output: Arc<Output>,
    pub(crate) passed_test_at: Arc<Mutex<Option<Instant>>>,
    stopping: watch::Sender<bool>,
}

impl Worker {
    /// A worker for so many games at once. With none, it claims nothing.
    pub fn new(
        store: Store,
        programs: Programs,
        jobs: usize,
        memory: MemoryBudget,
    ) -> Result<Worker, WorkerError> {
        let threads = Arc::new(game_threads(jobs.max(1), Priority::Low).map_err(WorkerError::thread)?);
        let host = Host { memory, transcripts: None };
        let free_threads = Arc::new(Semaphore::new(jobs));
        let (output, passed_test_at, stopping) = (Arc::default(), Arc::default(), watch::Sender::new(false));
        Ok(Worker { store, programs, host, threads, free_threads, jobs, output, passed_test_at, stopping })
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
            _ = self.dispatch(&mut batches) => {}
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

    async fn dispatch(&self, batches: &mut JoinSet<()>) {
        let (mut tasks, mut wakeups) = (Vec::new(), self.store.wakeups(Wakeup::Queue));
        let mut complaints = Complaints::about("claim games");
        while let Ok(thread) = self.free_threads.clone().acquire_owned().await {
            while batches.try_join_next().is_some() {}
            match complaints.note(self.start_next(&mut tasks, thread, batches).await) {
                Some(true) => {}
                Some(false) => tokio::select! {
                    () = wakeups.wait(POLL) => {}
                    // A batch that ends may have handed games back.
                    Some(_) = batches.join_next() => {}
                },
                None => tokio::time::sleep(ERROR_PAUSE).await,
            }
        }
    }

    async fn load_task(&self, id: i64) -> Result<Arc<Task>, WorkerError> {
        let assignment = self.store.assignment(id).await?;
        let room = self.host.memory.admits(assignment.tournament.conditions.most_memory_of_a_game());
        let fits = room
            .inspect_err(|fault| tracing::warn!("tournament {id} is left to other workers: {fault}"))
            .is_ok();
        Ok(Arc::new(Task::new(assignment, fits)))
    }

    /// Brings `tasks` up to date, with the one to serve next first.
    async fn line_up(&self, tasks: &mut Vec<Arc<Task>>) -> Result<(), WorkerError> {
        let playable = self.store.playable_tournaments().await?;
        let mut known: HashMap<_, _> =
            tasks.drain(..).map(|task| (task.assignment.tournament.id, task)).collect();
        let most_served = known.values().map(|task| task.served()).max().unwrap_or(0);
        for id in playable {
            match known.remove(&id) {
                Some(task) => tasks.push(task),
                None => match self.load_task(id).await {
                    Ok(task) => {
                        task.catch_up(most_served);
                        tasks.push(task);
                    }
                    Err(error) => tracing::warn!("cannot read tournament {id}: {error}"),
                },
            }
        }
        // Each batch in flight holds its task, so the count says how many threads it has. Placements keep their order.
        tasks.sort_by_cached_key(|task| match task.assignment.tournament.is_placement {
            true => (usize::MAX, 0),
            false => (Arc::strong_count(task), task.served()),
        });
        Ok(())
    }

    /// Starts a batch if there is one to claim.
    async fn start_next(
        &self,
        tasks: &mut Vec<Arc<Task>>,
        thread: OwnedSemaphorePermit,
        batches: &mut JoinSet<()>,
    ) -> Result<bool, WorkerError> {
        self.line_up(tasks).await?;
        for index in 0..tasks.len() {
            let Assignment { tournament, entrants } = &tasks[index].assignment;
            if tasks[index].fits
                && let Some(claim) = self.store.claim(tournament, tasks[index].batch_size(), LEASE).await?
            {
                if !tournament.is_placement {
                    tasks[..index].iter().for_each(|idle| idle.catch_up(tasks[index].served()));
                }
                if claim.games.iter().flat_map(|game| game.entrants).any(|entrant| entrant >= entrants.len())
                {
                    tasks[index] = self.load_task(tournament.id).await?;
                }
                batches.spawn(
                    Batch { worker: self.clone(), task: tasks[index].clone(), claim, is_lost: false.into() }
                        .run(thread),
                );
                return Ok(true);
            }
        }
        Ok(false)
    }
}
