//! The sandwich estimate of the parameters' covariance: H⁻¹·M·H⁻¹, for the information H and the
//! gradient's covariance M. Groups share only the advantage, so each group's block of H is inverted
//! alone, and the advantage is put back through its Schur complement.

use super::cholesky::{Cholesky, LANES, Lanes, add_multiple, dot};
use super::groups::Groups;
use super::matrix::{Link, Matrix};

/// Each group's links, with its members numbered from 0.
fn by_group(groups: &Groups, matrix: &Matrix) -> Vec<Vec<Link>> {
    let mut links = vec![Vec::new(); groups.members.len()];
    for link in matrix.links.iter().filter(|link| link.is_between_two()) {
        let players = link.players.map(|player| groups.place[player]);
        links[groups.of[link.players[0]]].push(Link { players, ..*link });
    }
    links
}

/// Of one group's block of H, in blocks of columns.
fn inverse(size: usize, information: &[Link]) -> Vec<Vec<Lanes>> {
    // Only gaps matter, so H alone is singular. A constant in every cell holds the mean at 0, and
    // adds a constant to the inverse, which cancels in every gap.
    let constant = (1.0 + information.iter().map(|link| link.gap).sum::<f64>()) / (size * size) as f64;
    let mut rows: Vec<_> = (1..=size).map(|length| vec![constant; length]).collect();
    for &Link { players: [first, second], gap, .. } in information {
        rows[first][first] += gap;
        rows[second][second] += gap;
        rows[first.max(second)][first.min(second)] -= gap;
    }
    Cholesky::new(rows).inverse()
}

/// For each link, the part of what is known about its gap that comes from its own games. In a group of n
/// players these add up to n − 1.
pub(crate) fn leverages(groups: &Groups, information: &Matrix) -> Vec<f64> {
    let inverses: Vec<_> = (groups.members.iter().zip(by_group(groups, information)))
        .map(|(members, links)| inverse(members.len(), &links))
        .collect();
    let leverage = |link: &Link| {
        let (group, [first, second]) =
            (groups.of[link.players[0]], link.players.map(|player| groups.place[player]));
        let cell = |row: usize, column: usize| inverses[group][column / LANES][row][column % LANES];
        let variance = cell(first, first) + cell(second, second) - 2.0 * cell(second, first);
        link.gap * variance
    };
    information.links.iter().map(leverage).collect()
}

/// One group's covariance if the advantage were known. Both matrices are in blocks of columns.
#[derive(Clone, Debug)]
struct Sandwich {
    inverse: Vec<Vec<Lanes>>,
    noise_times_inverse: Vec<Vec<Lanes>>,
}

impl Sandwich {
    fn new(size: usize, information: &[Link], noise: &[Link]) -> Sandwich {
        let inverse = inverse(size, information);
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
    groups: Groups,
    /// The variance of the advantage.
    pub advantage: f64,
    sandwiches: Vec<Sandwich>,
    /// How far each strength moves when the advantage rises by 1.
    shift: Vec<f64>,
    /// The covariance of the advantage with what each strength would be if the advantage were known.
    with_advantage: Vec<f64>,
}

impl Covariance {
    pub fn new(groups: Groups, information: &Matrix, noise: &Matrix) -> Covariance {
        let by_group = |matrix| by_group(&groups, matrix);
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
        // The parameters move so when the advantage rises by 1 and the strengths are fitted again. The later
        // rounds remove rounding errors, which matter when colours are nearly confounded with strength.
        let mut shift = vec![0.0; last + 1];
        shift[last] = 1.0;
        for _ in 0..3 {
            let excess = solve(&information.times(&shift));
            shift.iter_mut().zip(excess).for_each(|(shift, excess)| *shift -= excess);
        }
        let complement = dot(&shift, &information.times(&shift));
        // The advantage's row of H⁻¹.
        let row: Vec<_> = shift.iter().map(|cell| cell / complement).collect();
        let noisy_row = noise.times(&row);
        let with_advantage = solve(&noisy_row);
        Covariance { advantage: dot(&row, &noisy_row), groups, sandwiches, shift, with_advantage }
    }

    /// The standard error of a player's strength less that of another of its group, or less their mean.
    pub fn error(&self, player: usize, other: Option<usize>) -> f64 {
        let gap = |values: &[f64]| values[player] - other.map_or(0.0, |other| values[other]);
        let (shift, place) = (gap(&self.shift), &self.groups.place);
        let own =
            self.sandwiches[self.groups.of[player]].variance(place[player], other.map(|other| place[other]));
        (own + 2.0 * shift * gap(&self.with_advantage) + shift * shift * self.advantage).max(0.0).sqrt()
    }
}
