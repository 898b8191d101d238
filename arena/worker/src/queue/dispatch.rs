//! Keeps the threads busy, and shares their real time equally among the running tournaments. The ladder gets what
//! they leave. Each thread that comes free goes to a tournament's paused batch, or else to a new one.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Instant;

use arena_store::{Claim, LEASE, ThrottledWarning, Wakeup};
use tokio::sync::Notify;
use tokio::task::JoinSet;

use super::active_tournament::ActiveTournament;
use super::batch::Batch;
use super::batch_control::BatchPhase;
use super::loaded_tournament::LoadedTournament;
use super::memory_pool::Overtaking;
use super::worker::{ERROR_PAUSE, POLL};
use crate::threads::ThreadPermit;
use crate::{Worker, WorkerError};

pub(super) struct Dispatcher<'a> {
    worker: &'a Worker,
    batches: &'a mut JoinSet<()>,
    /// The one to serve next is first.
    tournaments: Vec<ActiveTournament>,
    /// The tournaments that may have games to claim, as of `looked_at`.
    claimable: HashSet<i64>,
    looked_at: Instant,
    batch_changed: Arc<Notify>,
}

impl<'a> Dispatcher<'a> {
    pub fn new(worker: &'a Worker, batches: &'a mut JoinSet<()>) -> Dispatcher<'a> {
        let (tournaments, claimable, batch_changed) = Default::default();
        Dispatcher { worker, batches, tournaments, claimable, looked_at: Instant::now(), batch_changed }
    }

    pub async fn run(mut self) {
        let mut wakeups = self.worker.store.wakeups(Wakeup::Queue);
        let mut warning = ThrottledWarning::about("claim games");
        while let Ok(thread) = self.worker.free_threads.clone().acquire_owned().await {
            while self.batches.try_join_next().is_some() {}
            match warning.note(self.serve_next(thread).await) {
                Some(true) => {}
                Some(false) => tokio::select! {
                    () = wakeups.wait(POLL) => {}
                    // It may want a thread, or have handed games back.
                    () = self.batch_changed.notified() => {}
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
            self.tournaments.sort_by_cached_key(ActiveTournament::rank);
            if self.tournaments.iter().try_fold(thread, |thread, active| active.resume(thread)).is_some() {
                return;
            }
        }
    }

    /// Says whether there was a use for the thread.
    async fn serve_next(&mut self, mut thread: ThreadPermit) -> Result<bool, WorkerError> {
        self.sort_by_priority().await?;
        let mut overtaking = Overtaking::Anybody;
        for index in 0..self.tournaments.len() {
            let mut unused = self.tournaments[index].resume(thread);
            if let Some(thread) = unused.take_if(|_| overtaking.allows(&self.tournaments[index])) {
                unused = self.start_batch(index, thread, &mut overtaking).await?;
            }
            let Some(unused) = unused else {
                let idle =
                    self.tournaments[..index].iter().filter(|active| active.awaiting_memory().is_none());
                idle.for_each(|idle| idle.catch_up(&self.tournaments[index]));
                return Ok(true);
            };
            thread = unused;
        }
        Ok(false)
    }

    async fn sort_by_priority(&mut self) -> Result<(), WorkerError> {
        // A paused game does not wait for the database at every slice.
        let has_paused = self.tournaments.iter().any(|active| active.count(BatchPhase::Paused) > 0);
        if !has_paused || self.looked_at.elapsed() > POLL {
            self.look_for_tournaments().await?;
        }
        self.tournaments.iter_mut().for_each(ActiveTournament::remove_finished);
        self.tournaments.sort_by_cached_key(ActiveTournament::rank);
        Ok(())
    }

    async fn look_for_tournaments(&mut self) -> Result<(), WorkerError> {
        let playable = self.worker.store.playable_tournaments().await?;
        (self.claimable, self.looked_at) = (playable.iter().copied().collect(), Instant::now());
        self.tournaments
            .retain(|active| self.claimable.contains(&active.loaded.id()) || active.batches() > 0);
        let known: HashSet<_> = self.tournaments.iter().map(|active| active.loaded.id()).collect();
        for id in playable.into_iter().filter(|id| !known.contains(id)) {
            match LoadedTournament::load(&self.worker.store, &self.worker.budget, id).await {
                Ok(loaded) => {
                    let active = ActiveTournament::new(loaded);
                    self.tournaments.iter().for_each(|other| active.catch_up(other));
                    self.tournaments.push(active);
                }
                Err(error) => tracing::warn!("cannot read tournament {id}: {error}"),
            }
        }
        Ok(())
    }

    /// Returns the thread if the tournament at this index has no games to begin, or no memory for them.
    async fn start_batch(
        &mut self,
        index: usize,
        thread: ThreadPermit,
        overtaking: &mut Overtaking,
    ) -> Result<Option<ThreadPermit>, WorkerError> {
        if self.tournaments[index].awaiting_memory().is_none() {
            self.claim(index).await?;
        }
        let (Some(control), memory_pool) =
            (self.tournaments[index].awaiting_memory(), self.worker.memory_pool)
        else {
            return Ok(Some(thread));
        };
        if memory_pool.has(control.memory, &self.tournaments) {
            control.admit(thread);
            return Ok(None);
        }
        *overtaking = memory_pool.make_room(control.memory, index, &mut self.tournaments).min(*overtaking);
        Ok(Some(thread))
    }

    async fn claim(&mut self, index: usize) -> Result<(), WorkerError> {
        let (worker, active) = (self.worker, &mut self.tournaments[index]);
        let loaded = active.loaded.clone();
        if !loaded.fits || active.batches() >= worker.jobs || !self.claimable.contains(&loaded.id()) {
            return Ok(());
        }
        let Some(claim) =
            worker.store.claim(&loaded.assignment.tournament, loaded.batch_size(), LEASE).await?
        else {
            self.claimable.remove(&loaded.id());
            return Ok(());
        };
        let known = loaded.assignment.entrants.len();
        if claim.games.iter().flat_map(|game| game.entrants).any(|entrant| entrant >= known) {
            active.loaded = LoadedTournament::load(&worker.store, &worker.budget, loaded.id()).await?;
        }
        let memory = worker.memory_pool.portion(most_memory(worker, &active.loaded, &claim));
        let control = active.add(memory, self.batch_changed.clone());
        self.batches.spawn(Batch::new(worker.clone(), active.loaded.clone(), claim, control).run());
        Ok(())
    }
}

/// For any one of the claim's games. With all the memory, a game plays alone.
fn most_memory(worker: &Worker, loaded: &LoadedTournament, claim: &Claim) -> u64 {
    let limit = loaded.assignment.tournament.conditions.memory_bytes();
    let of_bot =
        |entrant: usize| worker.programs.most_memory(&loaded.assignment.entrants[entrant].bot.sha256, limit);
    let games = claim.games.iter().map(|game| game.entrants.map(of_bot).iter().sum());
    if claim.must_play_alone { u64::MAX } else { games.max().unwrap_or(0) }
}
