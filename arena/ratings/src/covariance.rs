//! The sandwich estimate of the parameters' covariance: H⁻¹·M·H⁻¹, for the information H and the
//! gradient's covariance M. Groups share only the advantage, so each group's block of H is inverted
//! alone, and the advantage is put back through its Schur complement.

use crate::cholesky::{Cholesky, LANES, Lanes, add_multiple, dot};
use crate::groups::Groups;
use crate::likelihood::{Link, Matrix};

/// One group's covariance if the advantage were known. Both matrices are in blocks of columns.
#[derive(Clone, Debug)]
struct Sandwich {
    inverse: Vec<Vec<Lanes>>,
    noise_times_inverse: Vec<Vec<Lanes>>,
}

impl Sandwich {
    fn new(size: usize, information: &[Link], noise: &[Link]) -> Sandwich {
        // Only gaps matter, so H alone is singular. A constant in every cell holds the mean at 0, and
        // adds a constant to the inverse, which M then cancels.
        let constant = (1.0 + information.iter().map(|link| link.gap).sum::<f64>()) / (size * size) as f64;
        let mut rows: Vec<_> = (1..=size).map(|length| vec![constant; length]).collect();
        for &Link { players: [first, second], gap, .. } in information {
            rows[first][first] += gap;
            rows[second][second] += gap;
            rows[second][first] -= gap;
        }
        let inverse = Cholesky::new(rows).inverse();
        let mut opponents = vec![Vec::new(); size];
        for &Link { players: [first, second], gap, .. } in noise {
            opponents[first].push((second, gap));
            opponents[second].push((first, gap));
        }
        let totals: Vec<f64> = opponents.iter().map(|links| links.iter().map(|link| link.1).sum()).collect();
        let times_noise = |block: &Vec<Lanes>| {
            let row = |player: usize| {
                let mut sum = block[player].map(|cell| totals[player] * cell);
                for &(opponent, gap) in &opponents[player] {
                    add_multiple(&mut sum, -gap, &block[opponent]);
                }
                sum
            };
            (0..size).map(row).collect()
        };
        Sandwich { noise_times_inverse: inverse.iter().map(times_noise).collect(), inverse }
    }

    /// Of one strength less another, or less the mean.
    fn variance(&self, place: usize, other: Option<usize>) -> f64 {
        let cell = |blocks: &[Vec<Lanes>], row: usize| {
            let at = |column: usize| blocks[column / LANES][row][column % LANES];
            at(place) - other.map_or(0.0, at)
        };
        (0..self.inverse[0].len())
            .map(|row| cell(&self.inverse, row) * cell(&self.noise_times_inverse, row))
            .sum()
    }

    fn solve(&self, values: &[f64]) -> impl Iterator<Item = f64> {
        self.inverse.iter().flat_map(move |block| {
            let mut sum = [0.0; LANES];
            block.iter().zip(values).for_each(|(row, &value)| add_multiple(&mut sum, value, row));
            sum
        })
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Covariance {
    pub groups: Groups,
    /// The variance of the advantage.
    pub advantage: f64,
    sandwiches: Vec<Sandwich>,
    /// How far each strength falls when the advantage rises by 1.
    lean: Vec<f64>,
    /// The covariance of the advantage with what each strength would be if the advantage were known.
    with_advantage: Vec<f64>,
}

impl Covariance {
    pub fn new(groups: Groups, information: &Matrix, noise: &Matrix) -> Covariance {
        let by_group = |matrix: &Matrix| {
            let mut links = vec![Vec::new(); groups.members.len()];
            for link in &matrix.links {
                let players = link.players.map(|player| groups.place[player]);
                links[groups.of[link.players[0]]].push(Link { players, ..*link });
            }
            links
        };
        let sandwiches: Vec<_> = (groups.members.iter().zip(by_group(information)).zip(by_group(noise)))
            .map(|((members, information), noise)| Sandwich::new(members.len(), &information, &noise))
            .collect();
        let last = groups.of.len();
        let solve = |values: &[f64]| {
            let mut solution = vec![0.0; last];
            for (members, sandwich) in groups.members.iter().zip(&sandwiches) {
                let own: Vec<_> = members.iter().map(|&player| values[player]).collect();
                members
                    .iter()
                    .zip(sandwich.solve(&own))
                    .for_each(|(&player, value)| solution[player] = value);
            }
            solution
        };
        let mut only_advantage = vec![0.0; last + 1];
        only_advantage[last] = 1.0;
        let coupling = information.times(&only_advantage);
        let lean = solve(&coupling);
        let complement = information.advantage - dot(&coupling, &lean);
        // The advantage's row of H⁻¹.
        let row: Vec<_> = lean.iter().map(|lean| -lean).chain([1.0]).map(|cell| cell / complement).collect();
        let noisy_row = noise.times(&row);
        let with_advantage = solve(&noisy_row);
        Covariance { advantage: dot(&row, &noisy_row), groups, sandwiches, lean, with_advantage }
    }

    /// The standard error of a player's strength less that of another of its group, or less their mean.
    pub fn error(&self, player: usize, other: Option<usize>) -> f64 {
        let gap = |values: &[f64]| values[player] - other.map_or(0.0, |other| values[other]);
        let (lean, place) = (gap(&self.lean), &self.groups.place);
        let own =
            self.sandwiches[self.groups.of[player]].variance(place[player], other.map(|other| place[other]));
        (own - 2.0 * lean * gap(&self.with_advantage) + lean * lean * self.advantage).max(0.0).sqrt()
    }
}
