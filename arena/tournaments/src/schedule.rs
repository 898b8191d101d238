//! Who plays whom.

use arena_rules::Color;
use arena_sdk::Rng;

/// One scheduled game. Entrants count from 0 in the order of the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fixture {
    /// From 1.
    pub number: u32,
    /// Black, then White.
    pub entrants: [usize; 2],
    /// From 0. In a round every pair plays the same opening, once with each colour.
    pub round: usize,
}

impl Fixture {
    /// The random seeds of Black and White in the game of this number.
    pub fn seeds(tournament_seed: u64, number: u32) -> [u64; 2] {
        let mut rng = Rng::new(Rng::new(tournament_seed).next_u64() ^ u64::from(number));
        Color::BOTH.map(|_| rng.next_u64())
    }
}

#[derive(Clone, Debug)]
pub struct Schedule {
    pairs: Vec<[usize; 2]>,
    games_per_pair: u32,
}

impl Schedule {
    /// Pairs come in the order of the circle method, so that all entrants advance together.
    pub fn round_robin(entrants: usize, games_per_pair: u32) -> Schedule {
        let circle = entrants.next_multiple_of(2) - 1;
        let pairs = (0..circle).flat_map(|turn| {
            let with_hub = if turn % 2 == 0 { [turn, circle] } else { [circle, turn] };
            let across =
                (1..=circle / 2).map(move |step| [(turn + step) % circle, (turn + circle - step) % circle]);
            std::iter::once(with_hub).chain(across)
        });
        Schedule { pairs: pairs.filter(|pair| !pair.contains(&entrants)).collect(), games_per_pair }
    }

    /// The first entrant against each of the others.
    pub fn gauntlet(entrants: usize, games_per_pair: u32) -> Schedule {
        Schedule { pairs: (1..entrants).map(|other| [0, other]).collect(), games_per_pair }
    }

    pub fn game_count(&self) -> u32 {
        self.pairs.len() as u32 * self.games_per_pair
    }

    pub fn fixtures(&self) -> impl Iterator<Item = Fixture> + Send {
        (1..=self.game_count()).map(|number| self.fixture(number))
    }

    /// The game of this number, from 1 to [`Schedule::game_count`].
    pub fn fixture(&self, number: u32) -> Fixture {
        let index = number as usize - 1;
        let (round, within) = (index / (2 * self.pairs.len()), index % (2 * self.pairs.len()));
        let entrants = if round == self.games_per_pair as usize / 2 {
            // An odd number of games ends with a round of single games.
            self.pairs[within]
        } else {
            let [first, second] = self.pairs[within / 2];
            if within % 2 == 0 { [first, second] } else { [second, first] }
        };
        Fixture { number, entrants, round }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_pair_plays_every_round_with_both_colours() {
        for entrants in 2..12 {
            let games: Vec<_> = Schedule::round_robin(entrants, 4)
                .fixtures()
                .map(|game| (game.entrants, game.round))
                .collect();
            let distinct: HashSet<_> = games.iter().collect();
            assert_eq!((games.len(), distinct.len()), (entrants * (entrants - 1) * 2, games.len()));
            assert!(
                games.iter().all(|&([black, white], round)| black != white
                    && black.max(white) < entrants
                    && round < 2)
            );
        }
    }

    #[test]
    fn a_round_of_single_games_shares_out_black() {
        for entrants in 2..12 {
            let games: Vec<_> = Schedule::round_robin(entrants, 1).fixtures().collect();
            for entrant in 0..entrants {
                let [black, white] =
                    [0, 1].map(|color| games.iter().filter(|game| game.entrants[color] == entrant).count());
                assert!(
                    black + white == entrants - 1 && black.abs_diff(white) <= 1,
                    "{entrant} of {entrants}"
                );
            }
        }
        assert_eq!(Schedule::round_robin(2, 1).fixture(1).entrants, [0, 1]);
    }

    #[test]
    fn no_two_seats_share_a_seed() {
        let seeds = (0..20).flat_map(|seed| (1..=100).flat_map(move |number| Fixture::seeds(seed, number)));
        assert_eq!(seeds.collect::<HashSet<_>>().len(), 4000);
    }
}
