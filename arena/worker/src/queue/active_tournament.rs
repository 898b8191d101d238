//! One tournament's share of a worker: the real time that it has had, and its batches in play.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use arena_sandbox::Supervisor;
use tokio::sync::Notify;

use super::batch_control::{BatchControl, BatchPhase, LONG};
use super::loaded_tournament::LoadedTournament;
use crate::threads::ThreadPermit;

pub(super) struct ActiveTournament {
    pub loaded: Arc<LoadedTournament>,
    pub is_placement: bool,
    /// In microseconds.
    served: Arc<AtomicU64>,
    /// Oldest first.
    controls: Vec<Arc<BatchControl>>,
    last_was_long: bool,
    /// Its oldest game is not interrupted sooner. This doubles each time, so that games of any length get to their end.
    protected_for: Duration,
}

impl ActiveTournament {
    pub fn new(loaded: Arc<LoadedTournament>) -> ActiveTournament {
        let (is_placement, served) = (loaded.assignment.tournament.is_placement, Arc::default());
        ActiveTournament {
            loaded,
            is_placement,
            served,
            controls: Vec::new(),
            last_was_long: false,
            protected_for: LONG,
        }
    }

    pub fn served(&self) -> u64 {
        self.served.load(Ordering::Relaxed)
    }

    /// Time in which it had nothing to play, or did not exist, is not owed to it. The ladder's time is counted apart.
    pub fn catch_up(&self, other: &ActiveTournament) {
        if self.is_placement == other.is_placement {
            self.served.fetch_max(other.served(), Ordering::Relaxed);
        }
    }

    /// The least gets the next thread.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.is_placement, self.count(BatchPhase::Running), self.served())
    }

    pub fn add(&mut self, memory: u64, dispatcher: Arc<Notify>) -> Arc<BatchControl> {
        let control = Arc::new(BatchControl::new(memory, self.served.clone(), dispatcher));
        self.controls.push(control.clone());
        control
    }

    /// Only this frees their memory, so that no other tournament gets it out of turn.
    pub fn remove_finished(&mut self) {
        for done in self.controls.extract_if(.., |control| control.phase() == BatchPhase::Done) {
            self.last_was_long = done.age().map_or(self.last_was_long, |age| age > LONG);
        }
    }

    pub fn batches(&self) -> usize {
        self.controls.len()
    }

    pub fn count(&self, phase: BatchPhase) -> usize {
        self.controls.iter().filter(|control| control.phase() == phase).count()
    }

    pub fn is_slow(&self) -> bool {
        self.last_was_long || self.holders().any(|control| control.is_long())
    }

    pub fn awaiting_memory(&self) -> Option<Arc<BatchControl>> {
        self.controls.iter().find(|control| control.phase() == BatchPhase::AwaitingMemory).cloned()
    }

    /// Gives the thread to its oldest paused batch, or else returns it.
    pub fn resume(&self, thread: ThreadPermit) -> Option<ThreadPermit> {
        self.controls.iter().try_fold(thread, |thread, control| control.resume(thread))
    }

    /// The batches that have memory.
    pub fn holders(&self) -> impl Iterator<Item = &Arc<BatchControl>> {
        self.controls.iter().filter(|control| control.age().is_some())
    }

    /// The long batches that it must give up if the other can play nothing for want of memory.
    pub fn spare_for(&self, other: &ActiveTournament) -> Vec<Arc<BatchControl>> {
        let is_spare = |place: usize, control: &BatchControl| match (self.is_placement, other.is_placement) {
            (true, false) => true,
            (false, true) => false,
            _ => place > 0 || control.age() > Some(self.protected_for) && self.served() > other.served(),
        };
        let staying = self.holders().filter(|control| !control.is_interrupted()).enumerate();
        let spare = staying.filter(|(place, control)| control.is_long() && is_spare(*place, control));
        spare.map(|(_, control)| control.clone()).collect()
    }

    pub fn evict(&mut self, control: &BatchControl) {
        control.interrupt();
        if self.holders().all(|control| control.is_interrupted()) {
            self.protected_for = self.protected_for.max(2 * control.age().unwrap_or_default());
        }
    }
}
