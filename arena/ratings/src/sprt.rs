//! Michel Van den Bergh's generalized sequential probability ratio test. Each hypothesis stands for the
//! likeliest distribution of scores that has its Elo.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::scale::{ELO_PER_LOG_ODDS, expected_score, moments, normalized_elo_per_deviation, score};

/// The count of a score that has not occurred, so that a hypothesis can still give it a chance.
const UNSEEN: f64 = 1e-3;
/// Hypotheses beyond this are taken as this.
const WIDEST_ELO: f64 = 2000.0;
const MAX_STEPS: usize = 100;

/// What the Elo of a hypothesis means.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SprtModel {
    /// Ordinary Elo, which fixes the mean score.
    Logistic,
    /// Normalized Elo, with which a test takes about as long whatever the share of draws.
    Normalized,
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not an SPRT model: write logistic or normalized")]
pub struct UnknownSprtModel(String);

impl FromStr for SprtModel {
    type Err = UnknownSprtModel;

    fn from_str(text: &str) -> Result<SprtModel, UnknownSprtModel> {
        match text.trim().to_ascii_lowercase().as_str() {
            "logistic" => Ok(SprtModel::Logistic),
            "normalized" | "normalised" => Ok(SprtModel::Normalized),
            _ => Err(UnknownSprtModel(text.into())),
        }
    }
}

impl fmt::Display for SprtModel {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(match self {
            SprtModel::Logistic => "logistic",
            SprtModel::Normalized => "normalized",
        })
    }
}

/// A test of H0, that the first player is `elo0` ahead, against H1, that it is `elo1` ahead.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, utoipa::ToSchema)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of accepting H1 when H0 is true.
    pub alpha: f64,
    /// The chance of accepting H0 when H1 is true.
    pub beta: f64,
    pub model: SprtModel,
}

impl Sprt {
    /// The log-likelihood ratio of H1 to H0. `counts` are as for [`crate::MatchStats::of`], and
    /// give 0 where that gives nothing.
    pub fn llr(&self, counts: &[u64]) -> f64 {
        match *counts {
            _ if counts.iter().all(|&count| count == 0) => 0.0,
            [losses, draws, wins] => self.ratio([losses, draws, wins]),
            [a, b, c, d, e] => self.ratio([a, b, c, d, e]),
            _ => 0.0,
        }
    }

    /// The ratios at which H0 and H1 are accepted.
    pub fn bounds(&self) -> [f64; 2] {
        [(self.beta / (1.0 - self.alpha)).ln(), ((1.0 - self.beta) / self.alpha).ln()]
    }

    /// True if H1 is accepted, false if H0 is, and None while the test goes on.
    pub fn decision(&self, counts: &[u64]) -> Option<bool> {
        let (llr, [lower, upper]) = (self.llr(counts), self.bounds());
        (llr <= lower || llr >= upper).then_some(llr >= upper)
    }

    fn ratio<const N: usize>(&self, counts: [u64; N]) -> f64 {
        let counts = counts.map(|count| (count as f64).max(UNSEEN));
        let [h0, h1] = [self.elo0, self.elo1].map(|elo| {
            let elo = elo.clamp(-WIDEST_ELO, WIDEST_ELO);
            match self.model {
                SprtModel::Logistic => with_mean(counts, expected_score(elo / ELO_PER_LOG_ODDS)),
                SprtModel::Normalized => with_lead(counts, elo / normalized_elo_per_deviation(N)),
            }
        });
        let llr = log_ratio(counts, h1, h0);
        if llr.is_finite() { llr } else { 0.0 }
    }
}

fn with_mean<const N: usize>(counts: [f64; N], mean: f64) -> [f64; N] {
    likeliest(counts, std::array::from_fn(|index| score(index, N) - mean))
}

/// The likeliest distribution whose mean is `lead` standard deviations above ½. When nearly all scores
/// are alike there can be two local answers, so it is sought from a wide distribution and from a narrow one.
fn with_lead<const N: usize>(counts: [f64; N], lead: f64) -> [f64; N] {
    if lead.abs() < 1e-12 {
        return with_mean(counts, 0.5);
    }
    let part = lead / lead.hypot(1.0);
    let (mut wide, mut narrow) = ([0.0; N], [0.0; N]);
    (wide[0], wide[N - 1]) = ((1.0 - part) / 2.0, (1.0 + part) / 2.0);
    narrow[N / 2] = 1.0 - part * part;
    narrow[if lead > 0.0 { N / 2 + 1 } else { N / 2 - 1 }] = part * part;
    let [wide, narrow] = [wide, narrow].map(|start| improved(counts, lead, start));
    let (mean, variance) = moments(&narrow);
    let has_lead = ((mean - 0.5) / variance.sqrt() - lead).abs() < 1e-7;
    if has_lead && log_ratio(counts, narrow, wide) > 0.0 { narrow } else { wide }
}

fn log_ratio<const N: usize>(counts: [f64; N], chances: [f64; N], others: [f64; N]) -> f64 {
    (0..N).map(|index| counts[index] * (chances[index] / others[index]).ln()).sum()
}

/// Having a lead is not a linear condition, so it is replaced by its tangent at `chances`, which have that
/// lead, and then at each answer until that stops moving.
fn improved<const N: usize>(counts: [f64; N], lead: f64, mut chances: [f64; N]) -> [f64; N] {
    for _ in 0..MAX_STEPS {
        let (mean, variance) = moments(&chances);
        let tangent: [f64; N] = std::array::from_fn(|index| {
            let score = score(index, N);
            score - 0.5 - lead * (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt())
        });
        if tangent.iter().all(|&value| value >= 0.0) || tangent.iter().all(|&value| value <= 0.0) {
            break;
        }
        let earlier = std::mem::replace(&mut chances, likeliest(counts, tangent));
        if (0..N).all(|index| (chances[index] - earlier[index]).abs() < 1e-9 * chances[index]) {
            break;
        }
    }
    chances
}

/// The likeliest distribution under which `values`, which have both signs, average 0. Its chances are
/// count / (1 + θ·value) up to a factor, and Newton's method finds θ.
fn likeliest<const N: usize>(counts: [f64; N], values: [f64; N]) -> [f64; N] {
    let mut low = -1.0 / values.into_iter().fold(0.0, f64::max);
    let mut high = -1.0 / values.into_iter().fold(0.0, f64::min);
    let mut theta = 0.0;
    let total: f64 = counts.iter().sum();
    for _ in 0..MAX_STEPS {
        let terms = values.map(|value| value / (1.0 + theta * value));
        let mean: f64 = (0..N).map(|index| counts[index] * terms[index]).sum();
        let slope: f64 = (0..N).map(|index| counts[index] * terms[index].powi(2)).sum();
        *if mean > 0.0 { &mut low } else { &mut high } = theta;
        let newton = theta + mean / slope;
        let next = if low < newton && newton < high { newton } else { low.midpoint(high) };
        if mean.abs() < 1e-14 * total || newton == theta || high - low < 1e-14 * theta.abs() {
            break;
        }
        theta = next;
    }
    let chances: [f64; N] = std::array::from_fn(|index| counts[index] / (1.0 + theta * values[index]));
    // Where rounding blurs the chance that is nearest its pole, the others say what it must be.
    let nearest = (0..N).min_by(|&a, &b| (theta * values[a]).total_cmp(&(theta * values[b]))).unwrap_or(0);
    let others: f64 = (0..N).filter(|&index| index != nearest).map(|index| chances[index]).sum();
    let is_blurred = 1.0 + theta * values[nearest] < 1e-4 && others < total;
    std::array::from_fn(
        |index| if index == nearest && is_blurred { total - others } else { chances[index] } / total,
    )
}
