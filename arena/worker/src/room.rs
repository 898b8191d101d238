//! The memory of a worker's games, running or paused. It goes to tournaments in the order in which threads do, and
//! a game that keeps it from another tournament for long is stopped, to be played again.

use std::cmp::Reverse;

use arena_sandbox::Supervisor;

use crate::share::Share;

#[derive(Clone, Copy)]
pub(crate) struct Room {
    total: u64,
    least: u64,
}

/// Who may take memory ahead of a tournament that waits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Passing {
    Nobody,
    /// It waits for a long game, so those that soon give the memory back cost it nothing.
    TheQuick,
    Anybody,
}

impl Passing {
    pub fn allows(self, share: &Share) -> bool {
        self == Passing::Anybody || self == Passing::TheQuick && !share.is_slow()
    }
}

impl Room {
    /// For no more than so many games, however small.
    pub fn new(total: u64, games: usize) -> Room {
        Room { total, least: total.div_ceil(games as u64) }
    }

    /// What is set aside for a batch that needs so much. To ask for more than there is takes it all.
    pub fn portion(self, bytes: u64) -> u64 {
        bytes.clamp(self.least, self.total)
    }

    pub fn has(self, need: u64, shares: &[Share]) -> bool {
        need + shares.iter().flat_map(Share::holders).map(|slot| slot.memory).sum::<u64>() <= self.total
    }

    /// For the share at `index`, which waits. If it has no game in play, long games are interrupted for it.
    pub fn make(self, need: u64, index: usize, shares: &mut [Share]) -> Passing {
        let staying =
            shares.iter().flat_map(Share::holders).filter(|slot| slot.is_long() && !slot.is_interrupted());
        let mut lack = (need + staying.map(|slot| slot.memory).sum::<u64>()).saturating_sub(self.total);
        if lack == 0 {
            return Passing::Nobody;
        }
        if shares[index].holders().count() > 0 {
            return Passing::Anybody;
        }
        let spare = shares
            .iter()
            .enumerate()
            .flat_map(|(at, share)| share.spare_for(&shares[index]).into_iter().map(move |slot| (at, slot)));
        let mut spare: Vec<_> = spare.collect();
        spare.sort_by_cached_key(|(at, slot)| (Reverse(shares[*at].is_placement), slot.age()));
        if spare.iter().map(|(_, slot)| slot.memory).sum::<u64>() < lack {
            return Passing::TheQuick;
        }
        for (at, slot) in spare {
            if lack > 0 {
                lack = lack.saturating_sub(slot.memory);
                shares[at].evict(&slot);
            }
        }
        Passing::Nobody
    }
}
