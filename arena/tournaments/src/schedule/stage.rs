//! Games that can all be played at once, and how they are numbered.

use arena_rules::Color;
use arena_sdk::Rng;
use serde::{Deserialize, Serialize};

/// One scheduled game. Entrants count from 0 in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScheduledGame {
    /// From 1.
    pub number: u32,
    /// Who moves first, then the other: Black and White, unless Swap2 changes that.
    pub entrants: [usize; 2],
    /// The place of its opening among the tournament's, from 0.
    pub opening: usize,
    /// The number of the game with the same opening and the seats exchanged.
    pub twin: Option<u32>,
}

impl ScheduledGame {
    /// The random seeds of the two seats in the game of this number.
    pub fn seeds(tournament_seed: u64, number: u32) -> [u64; 2] {
        let mut rng = Rng::new(Rng::new(tournament_seed).next_u64() ^ u64::from(number));
        Color::BOTH.map(|_| rng.next_u64())
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub(super) enum Pairs {
    /// In the order of the circle method, so that all entrants advance together.
    All {
        entrants: usize,
    },
    Gauntlet {
        challengers: usize,
        entrants: usize,
    },
    Listed {
        pairs: Vec<[usize; 2]>,
    },
}

impl Pairs {
    pub fn len(&self) -> usize {
        match *self {
            Pairs::All { entrants } => entrants * entrants.saturating_sub(1) / 2,
            Pairs::Gauntlet { challengers, entrants } => challengers * entrants.saturating_sub(challengers),
            Pairs::Listed { ref pairs } => pairs.len(),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = [usize; 2]> {
        (0..self.len()).map(|index| self.get(index))
    }

    fn get(&self, index: usize) -> [usize; 2] {
        match *self {
            Pairs::All { entrants } => {
                let (circle, per_turn) = (entrants.next_multiple_of(2) - 1, entrants / 2);
                // Among an odd number nobody is at the hub, whose pair would come first.
                match (index / per_turn, index % per_turn + entrants % 2) {
                    (turn, 0) if turn % 2 == 0 => [turn, circle],
                    (turn, 0) => [circle, turn],
                    (turn, step) => [(turn + step) % circle, (turn + circle - step) % circle],
                }
            }
            Pairs::Gauntlet { challengers, .. } => {
                match [index % challengers, challengers + index / challengers] {
                    [challenger, other] if (challenger + other) % 2 == 0 => [other, challenger],
                    pair => pair,
                }
            }
            Pairs::Listed { ref pairs } => pairs[index],
        }
    }
}

/// Turns every other pair round, so that the better seeds do not all move first.
pub(super) fn alternate(pairs: &mut [[usize; 2]]) {
    pairs.iter_mut().skip(1).step_by(2).for_each(|pair| pair.reverse());
}

/// Every pair plays the stage's first opening with both colours, then its second, and so on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Stage {
    /// From 1. A knockout's tie-breaks are further stages of their round.
    pub round: u32,
    pub pairs: Pairs,
    /// For each pair.
    pub games: u32,
    pub games_before: u32,
    pub openings_before: usize,
    pub bye: Option<usize>,
}

impl Stage {
    pub fn games_through(&self) -> u32 {
        self.games_before + self.pairs.len() as u32 * self.games
    }

    pub fn openings_through(&self) -> usize {
        self.openings_before + self.games.div_ceil(2) as usize
    }

    pub fn game(&self, number: u32) -> ScheduledGame {
        let (index, per_opening) = ((number - self.games_before - 1) as usize, 2 * self.pairs.len());
        let (opening, within) = (index / per_opening, index % per_opening);
        let (entrants, twin) = if opening == self.games as usize / 2 {
            // An odd number of games ends with single games.
            (self.pairs.get(within), None)
        } else {
            match self.pairs.get(within / 2) {
                [first, second] if within % 2 == 0 => ([first, second], Some(number + 1)),
                [first, second] => ([second, first], Some(number - 1)),
            }
        };
        ScheduledGame { number, entrants, opening: self.openings_before + opening, twin }
    }
}
