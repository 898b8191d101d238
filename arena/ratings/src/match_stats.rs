//! The figures that engine testers quote for a match of two.

use serde::{Deserialize, Serialize};

use crate::Estimate;
use crate::scale::{Z_95, elo_of_score, moments, normal_below, normalized_elo_per_deviation};

/// With fewer results than this apart from the commonest, their variance cannot be trusted alone.
const ENOUGH_VARIETY: f64 = 10.0;
/// The wins and the losses that are imagined when all results are alike, as in Agresti and Coull's interval.
const MOST_IMAGINED: f64 = 2.0;

/// How far the first player of a match is ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct MatchStats {
    /// The gap at which the mean score is the expected one.
    pub elo: Estimate,
    /// The lead in standard deviations of a game's score, times 800 / ln 10.
    pub normalized_elo: Estimate,
    /// The likelihood of superiority, from 0 to 1.
    pub los: f64,
}

impl MatchStats {
    /// `counts` are losses, draws and wins, or else the pairs that scored 0, ½, 1, 1½ and 2.
    /// None without games, or for any other number of counts.
    pub fn of(counts: &[u64]) -> Option<MatchStats> {
        let mut weights: Vec<f64> = counts.iter().map(|&count| count as f64).collect();
        let samples: f64 = weights.iter().sum();
        if !matches!(counts.len(), 3 | 5) || samples == 0.0 {
            return None;
        }
        let games = samples * (counts.len() / 2) as f64;
        // A perfect score has no finite Elo, so it is taken to concede a part of a point.
        let elo = |score: f64, conceded: f64| {
            let least = (conceded / games).max(f64::EPSILON);
            elo_of_score(score.clamp(least, 1.0 - least))
        };
        let gap = elo(moments(&weights).0, 0.25);

        let variety = samples - weights.iter().copied().fold(0.0, f64::max);
        let imagined = MOST_IMAGINED * (1.0 - variety / ENOUGH_VARIETY).max(0.0);
        weights[0] += imagined;
        weights[counts.len() - 1] += imagined;
        let (mean, variance) = moments(&weights);
        let root = (samples + 2.0 * imagined).sqrt();
        let [low, high] = [-Z_95, Z_95].map(|z| elo(mean + z * variance.sqrt() / root, 0.025));
        let (lead, unit) = ((mean - 0.5) / variance.sqrt(), normalized_elo_per_deviation(counts.len()));
        Some(MatchStats {
            elo: Estimate { elo: gap, low: low.min(gap), high: high.max(gap) },
            normalized_elo: Estimate::around(unit * lead, unit * Z_95 / root),
            los: normal_below(lead * root),
        })
    }
}
