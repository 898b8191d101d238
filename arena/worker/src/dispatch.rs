//! Keeps the threads busy, and shares their real time equally among the running tournaments. The ladder gets what
//! they leave. Each thread that comes free goes to a tournament's paused batch, or else to a new one.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use arena_store::{Claim, Complaints, LEASE, Wakeup};
use tokio::sync::Notify;
use tokio::task::JoinSet;

use crate::batch::Batch;
use crate::room::Passing;
use crate::share::Share;
use crate::slot::{Phase, Thread};
use crate::task::Task;
use crate::worker::{ERROR_PAUSE, POLL};
use crate::{Worker, WorkerError};

pub(crate) struct Dispatcher<'a> {
    worker: &'a Worker,
    batches: &'a mut JoinSet<()>,
    /// The one to serve next is first.
    line: Vec<Share>,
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
            self.line.sort_by_cached_key(Share::rank);
            if self.line.iter().try_fold(thread, |thread, share| share.resume(thread)).is_some() {
                return;
            }
        }
    }

    /// Says whether there was a use for the thread.
    async fn serve_next(&mut self, mut thread: Thread) -> Result<bool, WorkerError> {
        self.line_up().await?;
        let mut passing = Passing::Anybody;
        for index in 0..self.line.len() {
            let mut unused = self.line[index].resume(thread);
            if let Some(thread) = unused.take_if(|_| passing.allows(&self.line[index])) {
                unused = self.start_batch(index, thread, &mut passing).await?;
            }
            let Some(unused) = unused else {
                let idle = self.line[..index].iter().filter(|share| share.awaiting_memory().is_none());
                idle.for_each(|idle| idle.catch_up(&self.line[index]));
                return Ok(true);
            };
            thread = unused;
        }
        Ok(false)
    }

    async fn line_up(&mut self) -> Result<(), WorkerError> {
        // A paused game does not wait for the database at every slice.
        let has_paused = self.line.iter().any(|share| share.count(Phase::Paused) > 0);
        if !has_paused || self.looked_at.elapsed() > POLL {
            self.look_for_tournaments().await?;
        }
        self.line.iter_mut().for_each(Share::forget_the_done);
        self.line.sort_by_cached_key(Share::rank);
        Ok(())
    }

    async fn look_for_tournaments(&mut self) -> Result<(), WorkerError> {
        let playable = self.worker.store.playable_tournaments().await?;
        (self.claimable, self.looked_at) = (playable.iter().copied().collect(), Instant::now());
        self.line.retain(|share| self.claimable.contains(&share.task.id()) || share.batches() > 0);
        let known: HashSet<_> = self.line.iter().map(|share| share.task.id()).collect();
        for id in playable.into_iter().filter(|id| !known.contains(id)) {
            match Task::load(self.worker, id).await {
                Ok(task) => {
                    let share = Share::new(task);
                    self.line.iter().for_each(|other| share.catch_up(other));
                    self.line.push(share);
                }
                Err(error) => tracing::warn!("cannot read tournament {id}: {error}"),
            }
        }
        Ok(())
    }

    /// Returns the thread if the tournament at this place in the line has no games to begin, or no memory for them.
    async fn start_batch(
        &mut self,
        index: usize,
        thread: Thread,
        passing: &mut Passing,
    ) -> Result<Option<Thread>, WorkerError> {
        if self.line[index].awaiting_memory().is_none() {
            self.claim(index).await?;
        }
        let (Some(slot), room) = (self.line[index].awaiting_memory(), self.worker.room) else {
            return Ok(Some(thread));
        };
        if room.has(slot.memory, &self.line) {
            slot.admit(thread);
            return Ok(None);
        }
        *passing = room.make(slot.memory, index, &mut self.line).min(*passing);
        Ok(Some(thread))
    }

    async fn claim(&mut self, index: usize) -> Result<(), WorkerError> {
        let (worker, share) = (self.worker, &mut self.line[index]);
        let task = share.task.clone();
        if !task.fits || share.batches() >= worker.jobs || !self.claimable.contains(&task.id()) {
            return Ok(());
        }
        let Some(claim) = worker.store.claim(&task.assignment.tournament, task.batch_size(), LEASE).await?
        else {
            self.claimable.remove(&task.id());
            return Ok(());
        };
        let known = task.assignment.entrants.len();
        if claim.games.iter().flat_map(|game| game.entrants).any(|entrant| entrant >= known) {
            share.task = Task::load(worker, task.id()).await?;
        }
        let memory = worker.room.portion(most_memory(worker, &share.task, &claim));
        let slot = share.add(memory, self.slot_changed.clone());
        self.batches.spawn(Batch::new(worker.clone(), share.task.clone(), claim, slot).run());
        Ok(())
    }
}

/// For any one of the claim's games. With all the memory, a game plays alone.
fn most_memory(worker: &Worker, task: &Task, claim: &Claim) -> u64 {
    let limit = task.assignment.tournament.conditions.memory_bytes();
    let of_bot =
        |entrant: usize| worker.programs.most_memory(&task.assignment.entrants[entrant].bot.sha256, limit);
    let games = claim.games.iter().map(|game| game.entrants.map(of_bot).iter().sum());
    if claim.needs_solitude { u64::MAX } else { games.max().unwrap_or(0) }
}
