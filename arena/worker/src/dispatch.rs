//! Keeps the threads busy, and shares their real time equally among the running tournaments. The ladder gets what
//! they leave. Each thread that comes free goes to a tournament's paused batch, or else to a new one.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use arena_store::{Complaints, LEASE, Wakeup};
use tokio::sync::Notify;
use tokio::task::JoinSet;

use crate::batch::Batch;
use crate::share::{Share, make_room};
use crate::slot::{Phase, Thread};
use crate::task::{BATCH_TIME, Task};
use crate::worker::{ERROR_PAUSE, POLL};
use crate::{Worker, WorkerError};

pub(crate) struct Dispatcher<'a> {
    worker: &'a Worker,
    batches: &'a mut JoinSet<()>,
    /// The one to serve next is first.
    line: Vec<(Arc<Task>, Share)>,
    /// The tournaments that may have games to claim, as of `looked_at`.
    claimable: HashSet<i64>,
    looked_at: Instant,
    slot_changed: Arc<Notify>,
}

impl<'a> Dispatcher<'a> {
    pub fn new(worker: &'a Worker, batches: &'a mut JoinSet<()>) -> Dispatcher<'a> {
        let (line, claimable, slot_changed) = Default::default();
        Dispatcher { worker, batches, line, claimable, looked_at: Instant::now(), slot_changed }
    }

    pub async fn run(mut self) {
        let mut wakeups = self.worker.store.wakeups(Wakeup::Queue);
        let mut complaints = Complaints::about("claim games");
        while let Ok(thread) = self.worker.free_threads.clone().acquire_owned().await {
            while self.batches.try_join_next().is_some() {}
            match complaints.note(self.serve_next(thread).await) {
                Some(true) => {}
                Some(false) => tokio::select! {
                    () = wakeups.wait(POLL) => {}
                    // It may want a thread, or have handed games back.
                    () = self.slot_changed.notified() => {}
                },
                None => {
                    self.resume_the_paused();
                    tokio::time::sleep(ERROR_PAUSE).await;
                }
            }
        }
    }

    /// The games in play go on without the database.
    fn resume_the_paused(&mut self) {
        while let Ok(thread) = self.worker.free_threads.clone().try_acquire_owned() {
            self.line.sort_by_cached_key(|(_, share)| share.rank());
            if self.line.iter().try_fold(thread, |thread, (_, share)| share.resume(thread)).is_some() {
                return;
            }
        }
    }

    /// Says whether there was a use for the thread.
    async fn serve_next(&mut self, mut thread: Thread) -> Result<bool, WorkerError> {
        self.line_up().await?;
        make_room(&self.line.iter().map(|(_, share)| share).collect::<Vec<_>>());
        let is_reserved = self.line.iter().any(|(_, share)| share.needs_solitude());
        for index in 0..self.line.len() {
            let mut unused = self.line[index].1.resume(thread);
            if let Some(thread) = unused.take_if(|_| !is_reserved) {
                unused = self.start_batch(index, thread).await?;
            }
            let Some(unused) = unused else {
                self.line[..index].iter().for_each(|(_, idle)| idle.catch_up(&self.line[index].1));
                return Ok(true);
            };
            thread = unused;
        }
        Ok(false)
    }

    async fn line_up(&mut self) -> Result<(), WorkerError> {
        self.line.iter_mut().for_each(|(_, share)| share.forget_the_done());
        // A paused game does not wait for the database at every slice.
        let has_paused = self.line.iter().any(|(_, share)| share.count(Phase::Paused) > 0);
        if !has_paused || self.looked_at.elapsed() > BATCH_TIME {
            self.look_for_tournaments().await?;
        }
        self.line.sort_by_cached_key(|(_, share)| share.rank());
        Ok(())
    }

    async fn look_for_tournaments(&mut self) -> Result<(), WorkerError> {
        let playable = self.worker.store.playable_tournaments().await?;
        (self.claimable, self.looked_at) = (playable.iter().copied().collect(), Instant::now());
        self.line.retain(|(task, share)| self.claimable.contains(&task.id()) || share.batches() > 0);
        let known: HashSet<_> = self.line.iter().map(|(task, _)| task.id()).collect();
        for id in playable.into_iter().filter(|id| !known.contains(id)) {
            match Task::load(self.worker, id).await {
                Ok(task) => {
                    let share = Share::new(task.assignment.tournament.is_placement);
                    self.line.iter().for_each(|(_, other)| share.catch_up(other));
                    self.line.push((task, share));
                }
                Err(error) => tracing::warn!("cannot read tournament {id}: {error}"),
            }
        }
        Ok(())
    }

    /// Returns the thread if the tournament at this place in the line has nothing to claim.
    async fn start_batch(&mut self, index: usize, thread: Thread) -> Result<Option<Thread>, WorkerError> {
        let (worker, (task, share)) = (self.worker, &mut self.line[index]);
        let has_room = task.fits && share.batches() < worker.jobs && share.count(Phase::AwaitingMemory) == 0;
        if !has_room || !self.claimable.contains(&task.id()) {
            return Ok(Some(thread));
        }
        let Some(claim) = worker.store.claim(&task.assignment.tournament, task.batch_size(), LEASE).await?
        else {
            self.claimable.remove(&task.id());
            return Ok(Some(thread));
        };
        let known = task.assignment.entrants.len();
        if claim.games.iter().flat_map(|game| game.entrants).any(|entrant| entrant >= known) {
            *task = Task::load(worker, task.id()).await?;
        }
        let slot = share.add(thread, claim.needs_solitude, self.slot_changed.clone());
        self.batches.spawn(Batch::new(worker.clone(), task.clone(), claim, slot).run());
        Ok(None)
    }
}
