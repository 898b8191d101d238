//! Keeps the game threads busy, and shares them among the running tournaments.

use std::sync::Arc;
use std::time::Duration;

use arena_players::HostFault;
use arena_sandbox::MemoryBudget;
use arena_store::{Assignment, LEASE, Store, Wakeup};
use arena_tournaments::{Host, Priority, game_threads};
use rayon::ThreadPool;
use tokio::sync::{OwnedSemaphorePermit, Semaphore, watch};
use tokio::task::JoinSet;

use crate::WorkerError;
use crate::batch::Batch;
use crate::programs::Programs;
use crate::task::Task;

/// Finds games whose lease has run out, and makes up for a lost notification.
const POLL: Duration = Duration::from_secs(1);
const ERROR_PAUSE: Duration = Duration::from_secs(2);
const HANDBACK_TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Worker {
    pub(crate) store: Store,
    pub(crate) programs: Programs,
    pub(crate) host: Host,
    pub(crate) threads: Arc<ThreadPool>,
    jobs: usize,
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
        Ok(Worker { store, programs, host, threads, jobs, stopping: watch::Sender::new(false) })
    }

    /// Plays until `stop`, then interrupts the bots and hands their games back uncharged.
    pub async fn run(&self, stop: impl Future<Output = ()>) {
        let mut batches = JoinSet::new();
        tokio::select! {
            () = stop => {}
            _ = self.dispatch(&mut batches) => {}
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

    async fn dispatch(&self, batches: &mut JoinSet<()>) {
        let free_threads = Arc::new(Semaphore::new(self.jobs));
        let (mut tasks, mut wakeups) = (Vec::new(), self.store.wakeups(Wakeup::Queue));
        while let Ok(thread) = free_threads.clone().acquire_owned().await {
            while batches.try_join_next().is_some() {}
            match self.start_next(&mut tasks, thread, batches).await {
                Ok(true) => {}
                Ok(false) => tokio::select! {
                    () = wakeups.wait(POLL) => {}
                    // A batch that ends may have handed games back.
                    Some(_) = batches.join_next() => {}
                },
                Err(error) => {
                    tracing::warn!("cannot claim games: {error}");
                    tokio::time::sleep(ERROR_PAUSE).await;
                }
            }
        }
    }

    fn has_room_for(&self, assignment: &Assignment) -> Result<(), HostFault> {
        self.host.memory.admits(assignment.tournament.conditions.most_memory_of_a_game())
    }

    /// Starts a batch if there is one to claim. `tasks` is kept with the longest unserved first.
    async fn start_next(
        &self,
        tasks: &mut Vec<Arc<Task>>,
        thread: OwnedSemaphorePermit,
        batches: &mut JoinSet<()>,
    ) -> Result<bool, WorkerError> {
        let running = self.store.playable_tournaments().await?;
        tasks.retain(|task| running.contains(&task.assignment.tournament.id));
        for id in running {
            if tasks.iter().all(|task| task.assignment.tournament.id != id) {
                match self.store.assignment(id).await {
                    Ok(assignment) => {
                        if let Err(fault) = self.has_room_for(&assignment) {
                            tracing::warn!("tournament {id} is left to other workers: {fault}");
                        }
                        tasks.insert(0, Arc::new(Task::new(assignment)));
                    }
                    Err(error) => tracing::warn!("cannot read tournament {id}: {error}"),
                }
            }
        }
        // Each batch in flight holds its task, so this puts first those with the fewest threads.
        tasks.sort_by_cached_key(Arc::strong_count);
        for index in 0..tasks.len() {
            let task = &tasks[index];
            if self.has_room_for(&task.assignment).is_ok()
                && let Some(claim) =
                    self.store.claim(&task.assignment.tournament, task.batch_size(), LEASE).await?
            {
                batches.spawn(Batch { worker: self.clone(), task: task.clone(), claim }.run(thread));
                tasks[index..].rotate_left(1);
                return Ok(true);
            }
        }
        Ok(false)
    }
}
