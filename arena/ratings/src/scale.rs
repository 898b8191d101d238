//! The Elo scale, and the normal distribution that intervals come from.

use std::f64::consts::{LN_10, TAU};
use std::fmt;

use serde::{Deserialize, Serialize};

/// The mean rating of every group without an anchor or a pinned player.
pub const MEAN_ELO: f64 = 1500.0;
pub const ELO_PER_LOG_ODDS: f64 = 400.0 / LN_10;
/// The half-width of a 95% interval, in standard errors.
pub(crate) const Z_95: f64 = 1.959_963_984_540_054;

/// A number of Elo points, with the bounds of its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Estimate {
    pub elo: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    pub(crate) fn around(elo: f64, margin: f64) -> Estimate {
        Estimate { elo, low: elo - margin, high: elo + margin }
    }

    /// To tenths of a point, as tables show it.
    pub fn rounded(self) -> Estimate {
        // Adding 0 turns -0 into 0.
        let [elo, low, high] = [self.elo, self.low, self.high].map(|elo| (elo * 10.0).round() / 10.0 + 0.0);
        Estimate { elo, low, high }
    }
}

/// As a difference, in whole points: `+12 (-3 to +27)`.
impl fmt::Display for Estimate {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let [elo, low, high] = [self.elo, self.low, self.high].map(|value| value.round() as i64);
        write!(formatter, "{elo:+} ({low:+} to {high:+})")
    }
}

pub(crate) fn expected_score(log_odds: f64) -> f64 {
    1.0 / (1.0 + (-log_odds).exp())
}

pub(crate) fn elo_of_score(score: f64) -> f64 {
    ELO_PER_LOG_ODDS * (score / (1.0 - score)).ln()
}

/// Normalized Elo for each standard deviation by which a mean score exceeds ½. A sample has
/// `outcomes` possible scores: 3 for a game, 5 for a pair.
pub(crate) fn normalized_elo_per_deviation(outcomes: usize) -> f64 {
    let games = (outcomes - 1) as f64 / 2.0;
    2.0 * ELO_PER_LOG_ODDS / games.sqrt()
}

/// The mean and variance of scores spaced evenly from 0 to 1, each with its weight.
pub(crate) fn moments(weights: &[f64]) -> (f64, f64) {
    let total: f64 = weights.iter().sum();
    let scores = || weights.iter().enumerate().map(|(index, weight)| (score(index, weights.len()), weight));
    let mean = scores().map(|(score, weight)| score * weight).sum::<f64>() / total;
    (mean, scores().map(|(score, weight)| (score - mean).powi(2) * weight).sum::<f64>() / total)
}

pub(crate) fn score(index: usize, outcomes: usize) -> f64 {
    index as f64 / (outcomes - 1) as f64
}

/// The chance that a standard normal variable is below `z`, by the series ½ + φ(z)·(z + z³/3 + z⁵/15 + …).
pub(crate) fn normal_below(z: f64) -> f64 {
    let z = z.clamp(-8.0, 8.0);
    let terms = (1..200).scan(z, |term, index| {
        *term *= z * z / f64::from(2 * index + 1);
        Some(*term)
    });
    let sum = z + terms.take_while(|term| term.abs() > 1e-17).sum::<f64>();
    (0.5 + sum * (-z * z / 2.0).exp() / TAU.sqrt()).clamp(0.0, 1.0)
}

#[test]
fn the_normal_distribution_has_its_tabulated_values() {
    for (z, chance) in [(0.0, 0.5), (Z_95, 0.975), (-1.0, 0.158_655_253_931), (40.0, 1.0), (-40.0, 0.0)] {
        assert!((normal_below(z) - chance).abs() < 1e-11, "{z}");
    }
}
