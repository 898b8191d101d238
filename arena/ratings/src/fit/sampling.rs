//! Leverages and errors where a group is too large to invert its information H. If z has the covariance M, then
//! H⁻¹·z has H⁻¹·M·H⁻¹, and each such sample takes one sparse solve (Spielman and Srivastava, 2011).

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use super::groups::Groups;
use super::matrix::{Link, Matrix};
use crate::PairwiseResults;

/// Each takes its signs from one bit of a hash.
const SAMPLES: usize = 64;
/// A large group that hangs on a few games adds very little to a residual, and much to the errors.
const TOLERANCE: f64 = 1e-16;

/// For each meeting, from its players alone. So the samples stay as they were when others join.
pub(crate) struct Signs(Vec<u64>);

fn bits(key: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(key)
}

impl Signs {
    pub fn new(results: &PairwiseResults) -> Signs {
        Signs(results.meetings().map(|(players, ..)| bits(players)).collect())
    }

    /// A vector whose covariance, over the samples, is `matrix`.
    fn draw(&self, sample: usize, matrix: &Matrix, parameters: usize) -> Vec<f64> {
        let sign = |bits: u64| if bits >> sample & 1 == 1 { 1.0 } else { -1.0 };
        let (mut drawn, mut rest) = (vec![0.0; parameters + 1], matrix.advantage);
        for (link, &bits) in matrix.links.iter().zip(&self.0).filter(|(link, _)| link.is_between_two()) {
            let &Link { players: [first, second], gap, cross } = link;
            let size = sign(bits) * gap.max(f64::MIN_POSITIVE).sqrt();
            drawn[first] += size;
            drawn[second] -= size;
            drawn[parameters] += cross / size;
            rest -= (cross / size).powi(2);
        }
        drawn[parameters] += sign(bits(())) * rest.max(0.0).sqrt();
        drawn
    }

    /// As [`super::covariance::leverages`].
    pub fn leverages(&self, groups: &Groups, information: &Matrix) -> Vec<f64> {
        let mut leverages = vec![0.0; information.links.len()];
        for sample in 0..SAMPLES {
            let moved = information.solve(self.draw(sample, information, groups.of.len()), TOLERANCE);
            for (leverage, &Link { players: [first, second], gap, .. }) in
                leverages.iter_mut().zip(&information.links)
            {
                *leverage += gap * (moved[first] - moved[second]).powi(2) / SAMPLES as f64;
            }
        }
        leverages
    }
}

#[derive(Clone, Debug)]
pub(crate) struct SampledCovariance {
    /// For each sample, how far each strength moves from its group's mean.
    samples: Vec<Vec<f64>>,
    /// By how much the samples understate the variance that each strength would have if all others were known.
    /// That is known exactly, and is most of the whole.
    shortfalls: Vec<f64>,
    /// The variance of the advantage.
    pub advantage: f64,
}

impl SampledCovariance {
    pub fn new(signs: &Signs, groups: &Groups, information: &Matrix, noise: &Matrix) -> SampledCovariance {
        let count = groups.of.len();
        let (known, mut shortfalls) = (information.diagonal(count + 1), noise.diagonal(count + 1));
        let mut samples = Vec::new();
        for sample in 0..SAMPLES {
            let drawn = signs.draw(sample, noise, count);
            shortfalls.iter_mut().zip(&drawn).for_each(|(rest, own)| *rest -= own * own / SAMPLES as f64);
            let mut moved = information.solve(drawn, TOLERANCE);
            let means = groups.means(&moved);
            moved.iter_mut().zip(&groups.of).for_each(|(moved, &group)| *moved -= means[group]);
            samples.push(moved);
        }
        for (rest, known) in shortfalls.iter_mut().zip(known) {
            *rest = if known > 0.0 { *rest / (known * known) } else { 0.0 };
        }
        let mut covariance = SampledCovariance { samples, shortfalls, advantage: 0.0 };
        covariance.advantage = covariance.error(count, None).powi(2);
        covariance
    }

    /// The standard error of a strength less another of its group, or less their mean.
    pub fn error(&self, one: usize, other: Option<usize>) -> f64 {
        if other == Some(one) {
            return 0.0;
        }
        let of_other = |values: &[f64]| other.map_or(0.0, |other| values[other]);
        let squares = self.samples.iter().map(|moved| (moved[one] - of_other(moved)).powi(2));
        let sampled = squares.sum::<f64>() / SAMPLES as f64;
        (sampled + self.shortfalls[one] + of_other(&self.shortfalls)).max(sampled / 2.0).sqrt()
    }
}
