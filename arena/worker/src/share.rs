//! One tournament's share of a worker: the real time that it has had, and its batches in play.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use arena_sandbox::Supervisor;
use tokio::sync::Notify;

use crate::slot::{LONG, Phase, Slot, Thread};
use crate::task::Task;

pub(crate) struct Share {
    pub task: Arc<Task>,
    pub is_placement: bool,
    /// In microseconds.
    served: Arc<AtomicU64>,
    /// Oldest first.
    slots: Vec<Arc<Slot>>,
    last_was_long: bool,
    /// Its oldest game is not interrupted sooner. This doubles each time, so that games of any length get to their end.
    protected_for: Duration,
}

impl Share {
    pub fn new(task: Arc<Task>) -> Share {
        let (is_placement, served) = (task.assignment.tournament.is_placement, Arc::default());
        Share { task, is_placement, served, slots: Vec::new(), last_was_long: false, protected_for: LONG }
    }

    pub fn served(&self) -> u64 {
        self.served.load(Ordering::Relaxed)
    }

    /// Time in which it had nothing to play, or did not exist, is not owed to it. The ladder's time is counted apart.
    pub fn catch_up(&self, other: &Share) {
        if self.is_placement == other.is_placement {
            self.served.fetch_max(other.served(), Ordering::Relaxed);
        }
    }

    /// The least gets the next thread.
    pub fn rank(&self) -> impl Ord + use<> {
        (self.is_placement, self.count(Phase::Running), self.served())
    }

    pub fn add(&mut self, memory: u64, dispatcher: Arc<Notify>) -> Arc<Slot> {
        let slot = Arc::new(Slot::new(memory, self.served.clone(), dispatcher));
        self.slots.push(slot.clone());
        slot
    }

    /// Only this frees their memory, so that no other tournament gets it out of turn.
    pub fn forget_the_done(&mut self) {
        for done in self.slots.extract_if(.., |slot| slot.phase() == Phase::Done) {
            self.last_was_long = done.age().map_or(self.last_was_long, |age| age > LONG);
        }
    }

    pub fn batches(&self) -> usize {
        self.slots.len()
    }

    pub fn count(&self, phase: Phase) -> usize {
        self.slots.iter().filter(|slot| slot.phase() == phase).count()
    }

    pub fn is_slow(&self) -> bool {
        self.last_was_long || self.holders().any(|slot| slot.is_long())
    }

    pub fn awaiting_memory(&self) -> Option<Arc<Slot>> {
        self.slots.iter().find(|slot| slot.phase() == Phase::AwaitingMemory).cloned()
    }

    /// Gives the thread to its oldest paused batch, or else returns it.
    pub fn resume(&self, thread: Thread) -> Option<Thread> {
        self.slots.iter().try_fold(thread, |thread, slot| slot.resume(thread))
    }

    /// The batches that have memory.
    pub fn holders(&self) -> impl Iterator<Item = &Arc<Slot>> {
        self.slots.iter().filter(|slot| slot.age().is_some())
    }

    /// The long batches that it must give up if the other can play nothing for want of memory.
    pub fn spare_for(&self, other: &Share) -> Vec<Arc<Slot>> {
        let is_spare = |place: usize, slot: &Slot| match (self.is_placement, other.is_placement) {
            (true, false) => true,
            (false, true) => false,
            _ => place > 0 || slot.age() > Some(self.protected_for) && self.served() > other.served(),
        };
        let staying = self.holders().filter(|slot| !slot.is_interrupted()).enumerate();
        let spare = staying.filter(|(place, slot)| slot.is_long() && is_spare(*place, slot));
        spare.map(|(_, slot)| slot.clone()).collect()
    }

    pub fn evict(&mut self, slot: &Slot) {
        slot.interrupt();
        if self.holders().all(|slot| slot.is_interrupted()) {
            self.protected_for = self.protected_for.max(2 * slot.age().unwrap_or_default());
        }
    }
}
