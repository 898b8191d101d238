//! The memory of a worker's games, running or paused. It goes to tournaments in the order in which threads do, and
//! a game that keeps it from another tournament for long is stopped, to be played again.

use std::cmp::Reverse;

use arena_sandbox::Supervisor;

use super::active_tournament::ActiveTournament;

#[derive(Clone, Copy)]
pub(super) struct MemoryPool {
    total: u64,
    least: u64,
}

/// Who may take memory ahead of a tournament that waits for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Overtaking {
    Nobody,
    /// It waits for a long game, so those that soon give the memory back cost it nothing.
    QuickOnly,
    Anybody,
}

impl Overtaking {
    pub fn allows(self, active: &ActiveTournament) -> bool {
        self == Overtaking::Anybody || self == Overtaking::QuickOnly && !active.is_slow()
    }
}

impl MemoryPool {
    /// For no more than so many games, however small.
    pub fn new(total: u64, games: usize) -> MemoryPool {
        MemoryPool { total, least: total.div_ceil(games as u64) }
    }

    /// What is set aside for a batch that needs so much. To ask for more than there is takes it all.
    pub fn portion(self, bytes: u64) -> u64 {
        bytes.clamp(self.least, self.total)
    }

    pub fn has(self, need: u64, all: &[ActiveTournament]) -> bool {
        need + all.iter().flat_map(ActiveTournament::holders).map(|control| control.memory).sum::<u64>()
            <= self.total
    }

    /// For the tournament at `index`, which waits. If it has no game in play, long games are interrupted for it.
    pub fn make_room(self, need: u64, index: usize, all: &mut [ActiveTournament]) -> Overtaking {
        let staying = all
            .iter()
            .flat_map(ActiveTournament::holders)
            .filter(|control| control.is_long() && !control.is_interrupted());
        let mut lack = (need + staying.map(|control| control.memory).sum::<u64>()).saturating_sub(self.total);
        if lack == 0 {
            return Overtaking::Nobody;
        }
        if all[index].holders().count() > 0 {
            return Overtaking::Anybody;
        }
        let spare = all.iter().enumerate().flat_map(|(at, active)| {
            active.spare_for(&all[index]).into_iter().map(move |control| (at, control))
        });
        let mut spare: Vec<_> = spare.collect();
        spare.sort_by_cached_key(|(at, control)| (Reverse(all[*at].is_placement), control.age()));
        if spare.iter().map(|(_, control)| control.memory).sum::<u64>() < lack {
            return Overtaking::QuickOnly;
        }
        for (at, control) in spare {
            if lack > 0 {
                lack = lack.saturating_sub(control.memory);
                all[at].evict(&control);
            }
        }
        Overtaking::Nobody
    }
}
