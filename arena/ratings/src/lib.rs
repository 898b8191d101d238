//! Ratings fitted to all results at once: the Bradley-Terry model with a prior, on the Elo scale.
//!
//! ```
//! use arena_ratings::Results;
//!
//! let mut results = Results::new(2);
//! results.add(0, 1, [15, 0, 5]);
//! let ratings = results.fit(arena_ratings::DEFAULT_PRIOR);
//! assert_eq!((ratings[0].elo - ratings[1].elo).round(), 170.0);
//! ```

mod cholesky;
mod model;
pub mod running;

use std::collections::BTreeMap;

use model::Pairing;

/// Each player is credited with one drawn game, shared among its opponents.
pub const DEFAULT_PRIOR: f64 = 1.0;
/// The mean rating of every group.
pub const MEAN_ELO: f64 = 1500.0;
const ELO_PER_LOG_ODDS: f64 = 400.0 / std::f64::consts::LN_10;
/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.959_963_984_540_054;
/// A player without games has no evidence for or against any rating.
const UNRATED_MARGIN: f64 = 1000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// The bounds of a 95% interval, relative to the mean of the player's group.
    pub low: f64,
    pub high: f64,
    /// Players linked by games share a group, numbered from 0. Ratings compare only within one.
    pub group: usize,
}

/// Totals for each pair of players. Being whole numbers, they do not depend on the order of games.
#[derive(Clone, Debug)]
pub struct Results {
    players: usize,
    /// For the lower-numbered player of each pair: wins, draws, losses.
    pairs: BTreeMap<(usize, usize), [u64; 3]>,
}

impl Results {
    pub fn new(players: usize) -> Results {
        Results { players, pairs: BTreeMap::new() }
    }

    /// Adds a player's wins, draws and losses against an opponent. Games against oneself tell nothing.
    ///
    /// # Panics
    /// If either is not one of the players.
    pub fn add(&mut self, player: usize, opponent: usize, mut score: [u64; 3]) {
        assert!(player.max(opponent) < self.players, "no such player");
        if player == opponent || score == [0; 3] {
            return;
        }
        if player > opponent {
            score.reverse();
        }
        let totals = self.pairs.entry((player.min(opponent), player.max(opponent))).or_default();
        totals.iter_mut().zip(score).for_each(|(total, more)| *total += more);
    }

    /// One rating for each player. `prior`, above 0, is the number of drawn games credited to each,
    /// which keeps the rating of a perfect score finite.
    pub fn fit(&self, prior: f64) -> Vec<Rating> {
        let group_of = self.groups();
        let mut sizes = vec![0; group_of.iter().max().map_or(0, |last| last + 1)];
        let place_in_group: Vec<usize> = group_of
            .iter()
            .map(|&group| {
                sizes[group] += 1;
                sizes[group] - 1
            })
            .collect();
        let mut pairings = vec![Vec::new(); sizes.len()];
        for pairing in self.pairings(prior) {
            let (first, second) = (place_in_group[pairing.first], place_in_group[pairing.second]);
            pairings[group_of[pairing.first]].push(Pairing { first, second, ..pairing });
        }
        let fits: Vec<_> =
            sizes.iter().zip(&pairings).map(|(&size, pairings)| model::fit(size, pairings)).collect();
        let rating = |(&group, &place): (&usize, &usize)| {
            let estimate = fits[group][place];
            let elo = MEAN_ELO + ELO_PER_LOG_ODDS * estimate.strength;
            let margin =
                if sizes[group] == 1 { UNRATED_MARGIN } else { Z_95 * ELO_PER_LOG_ODDS * estimate.error };
            Rating { elo, low: elo - margin, high: elo + margin, group }
        };
        group_of.iter().zip(&place_in_group).map(rating).collect()
    }

    /// The games with the prior's draws added, shared out as Coulom's BayesElo does: by games played.
    fn pairings(&self, prior: f64) -> impl Iterator<Item = Pairing> {
        let mut played = vec![0; self.players];
        for (&(first, second), score) in &self.pairs {
            played[first] += score.iter().sum::<u64>();
            played[second] += score.iter().sum::<u64>();
        }
        self.pairs.iter().map(move |(&(first, second), &[wins, draws, losses])| {
            let games = (wins + draws + losses) as f64;
            let credited = prior * (games / played[first] as f64 + games / played[second] as f64);
            Pairing {
                first,
                second,
                games: games + credited,
                points: wins as f64 + (draws as f64 + credited) / 2.0,
            }
        })
    }

    fn groups(&self) -> Vec<usize> {
        let mut opponents = vec![Vec::new(); self.players];
        for &(first, second) in self.pairs.keys() {
            opponents[first].push(second);
            opponents[second].push(first);
        }
        let mut group_of = vec![None; self.players];
        let mut groups = 0;
        for founder in 0..self.players {
            if group_of[founder].is_some() {
                continue;
            }
            let mut unvisited = vec![founder];
            while let Some(player) = unvisited.pop() {
                if group_of[player].replace(groups).is_none() {
                    unvisited.extend(&opponents[player]);
                }
            }
            groups += 1;
        }
        group_of.into_iter().flatten().collect()
    }
}
