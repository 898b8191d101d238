//! One tournament's share of a worker: the real time that it has had, and its batches in play.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use arena_sandbox::Supervisor;
use tokio::sync::Notify;

use crate::slot::{Phase, Slot, Thread};

pub(crate) struct Share {
    pub is_placement: bool,
    /// In microseconds.
    served: Arc<AtomicU64>,
    /// Oldest first.
    slots: Vec<Arc<Slot>>,
}

impl Share {
    pub fn new(is_placement: bool) -> Share {
        Share { is_placement, served: Arc::default(), slots: Vec::new() }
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

    pub fn add(&mut self, thread: Thread, needs_solitude: bool, dispatcher: Arc<Notify>) -> Arc<Slot> {
        let slot = Arc::new(Slot::new(thread, needs_solitude, self.served.clone(), dispatcher));
        self.slots.push(slot.clone());
        slot
    }

    pub fn forget_the_done(&mut self) {
        self.slots.retain(|slot| slot.phase() != Phase::Done);
    }

    pub fn batches(&self) -> usize {
        self.slots.len()
    }

    pub fn count(&self, phase: Phase) -> usize {
        self.slots.iter().filter(|slot| slot.phase() == phase).count()
    }

    pub fn needs_solitude(&self) -> bool {
        self.slots.iter().any(|slot| slot.needs_solitude)
    }

    /// Gives the thread to its oldest paused batch, or else returns it.
    pub fn resume(&self, thread: Thread) -> Option<Thread> {
        self.slots.iter().try_fold(thread, |thread, slot| slot.resume(thread))
    }

    fn holders(&self) -> impl Iterator<Item = &Arc<Slot>> {
        self.slots.iter().filter(|slot| slot.has_memory.load(Ordering::Relaxed))
    }
}

/// If a tournament can play nothing for want of memory, interrupts the long batch that has least to lose. Every other
/// tournament keeps its oldest, and so gets on. The ladder keeps none from a tournament.
pub(crate) fn make_room(shares: &[&Share]) {
    let starved =
        shares.iter().filter(|share| share.count(Phase::AwaitingMemory) > 0 && share.holders().count() == 0);
    let Some(starved) = starved.min_by_key(|share| share.is_placement) else { return };
    if shares.iter().flat_map(|share| share.holders()).any(|slot| slot.is_interrupted()) {
        return;
    }
    let spare = shares.iter().filter(|share| share.is_placement || !starved.is_placement).flat_map(|share| {
        let kept = usize::from(share.is_placement == starved.is_placement);
        share.holders().skip(kept).filter(|slot| slot.is_long())
    });
    if let Some(slot) = spare.max_by_key(|slot| slot.began) {
        slot.interrupt();
    }
}
