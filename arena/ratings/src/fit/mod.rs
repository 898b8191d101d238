//! From results to ratings.

mod cholesky;
mod covariance;
mod gradient_noise;
mod groups;
mod likelihood;
mod matrix;
mod model;
mod pins;
mod sampling;

use covariance::{Covariance, leverages};
use groups::Groups;
use likelihood::Likelihood;
use matrix::Link;
pub use model::RatingModel;
pub use pins::Anchor;
use pins::{PINNED, Pins};
use sampling::{SampledCovariance, Signs};

use crate::scale::{ELO_PER_LOG_ODDS, Z_95, normal_below};
use crate::{Estimate, PairwiseResults};

/// A player without games has no evidence for or against any rating.
const UNRATED_MARGIN: f64 = 1000.0;
/// Of sharing the prior, in a fit with pins. It stops sooner once no gap moves by a point.
const MOST_ROUNDS: usize = 16;

impl RatingModel {
    /// Time grows with the cube of the largest group, and memory with its square.
    pub fn fit(&self, results: &PairwiseResults) -> Fit {
        self.fit_with_pins(results, &[])
    }

    /// The pinned players have the given ratings whatever their results. They and all whom games link to any of
    /// them are group 0. An anchor among those moves the whole group.
    pub fn fit_with_pins(&self, results: &PairwiseResults, pins: &[Anchor]) -> Fit {
        let pins = Pins::new(results.players, pins);
        let mut likelihood = Likelihood::new(self, results, &pins);
        let groups = Groups::new(pins.count, likelihood.meetings.iter().map(|meeting| meeting.players));
        let is_large = groups.members.iter().any(|members| members.len() > self.largest_exact_group);
        let signs = is_large.then(|| Signs::new(results));
        let (mut parameters, mut information) = likelihood.maximum(vec![0.0; pins.count + 1]);
        // One round leaves some of the first prior, by which each newcomer would pull its opponents off the scale.
        let rounds = if pins.holds(PINNED) { MOST_ROUNDS } else { 1 };
        for _ in (0..rounds).filter(|_| self.reduces_bias) {
            // Draws credited between far unequal players squeeze the scale. Shared by leverage, they
            // cancel the bias of maximum likelihood instead (Firth, 1993).
            let mut shares = match &signs {
                Some(signs) => signs.leverages(&groups, &information),
                None => leverages(&groups, &information),
            };
            for (share, link) in shares.iter_mut().zip(&information.links) {
                let group = groups.of[link.players[0]];
                let size = groups.members[group].len() as f64;
                *share = share.clamp(f64::EPSILON, 1.0);
                // They add up to one less than the players, and the one without a prior may be the pinned.
                if !pins.holds(group) {
                    *share = *share * size / (size - 1.0);
                }
            }
            likelihood.share_prior(shares);
            let earlier = parameters.clone();
            (parameters, information) = likelihood.maximum(parameters);
            let change = |player: usize| ELO_PER_LOG_ODDS * (parameters[player] - earlier[player]);
            let is_settled = |link: &Link| (change(link.players[0]) - change(link.players[1])).abs() < 1.0;
            if information.links.iter().all(is_settled) {
                break;
            }
        }
        let noise = gradient_noise::covariance(&likelihood, &parameters, results);
        let errors = match &signs {
            Some(signs) => Errors::Sampled(SampledCovariance::new(signs, &groups, &information, &noise)),
            None => Errors::Exact(Covariance::new(groups.clone(), &information, &noise)),
        };
        let advantage = (self.fits_advantage && !likelihood.meetings.is_empty()).then(|| {
            let margin = Z_95 * ELO_PER_LOG_ODDS * errors.of_advantage();
            Estimate::around(ELO_PER_LOG_ODDS * parameters[pins.count], margin)
        });
        Fit { ratings: self.ratings(&parameters, &pins, &groups, &errors), advantage, pins, errors }
    }

    fn ratings(&self, parameters: &[f64], pins: &Pins, groups: &Groups, errors: &Errors) -> Vec<Rating> {
        let means = groups.means(parameters);
        let rating = |(&own, &offset): (&usize, &f64)| {
            let group = groups.of[own];
            let anchor =
                self.anchor.and_then(|anchor| Some((anchor, *pins.parameter_of.get(anchor.player)?)));
            let (reference, origin, origin_elo) = match anchor.filter(|&(_, its)| groups.of[its] == group) {
                Some((anchor, its)) => (Some(its), parameters[its] + pins.offsets[anchor.player], anchor.elo),
                None if pins.holds(group) => (Some(PINNED), parameters[PINNED], 0.0),
                None => (None, means[group], self.mean),
            };
            let elo = origin_elo + ELO_PER_LOG_ODDS * (parameters[own] + offset - origin);
            let margin = if reference.is_none() && groups.members[group].len() == 1 {
                UNRATED_MARGIN
            } else {
                Z_95 * ELO_PER_LOG_ODDS * errors.of_gap(own, reference)
            };
            Rating { elo, low: elo - margin, high: elo + margin, group }
        };
        pins.parameter_of.iter().zip(&pins.offsets).map(rating).collect()
    }
}

/// Standard errors, in log odds.
#[derive(Clone, Debug)]
enum Errors {
    Exact(Covariance),
    Sampled(SampledCovariance),
}

impl Errors {
    fn of_gap(&self, one: usize, other: Option<usize>) -> f64 {
        match self {
            Errors::Exact(covariance) => covariance.error(one, other),
            Errors::Sampled(covariance) => covariance.error(one, other),
        }
    }

    fn of_advantage(&self) -> f64 {
        match self {
            Errors::Exact(covariance) => covariance.advantage.sqrt(),
            Errors::Sampled(covariance) => covariance.advantage.sqrt(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// The bounds of a 95% interval, relative to the anchor, the pinned players, or else the mean of the player's group.
    pub low: f64,
    pub high: f64,
    /// Players linked by games share a group, numbered from 0. Ratings compare only within one.
    pub group: usize,
}

/// It holds two dense matrices for each group, so keep what you need of it and let it go.
#[derive(Clone, Debug)]
pub struct Fit {
    /// One for each player.
    pub ratings: Vec<Rating>,
    /// What moving first is worth to Black. None without games, or if the model leaves it out.
    pub advantage: Option<Estimate>,
    pins: Pins,
    errors: Errors,
}

impl Fit {
    /// The likelihood, from 0 to 1, that `player` is stronger than `other`. None if no games link them,
    /// or if both are pinned.
    pub fn superiority(&self, player: usize, other: usize) -> Option<f64> {
        let (own, others) = (self.ratings.get(player)?, self.ratings.get(other)?);
        let both = [player, other].map(|player| self.pins.parameter_of[player]);
        (own.group == others.group && !both.iter().all(|&its| self.pins.holds(its))).then(|| {
            let error = ELO_PER_LOG_ODDS * self.errors.of_gap(both[0], Some(both[1]));
            if error > 0.0 { normal_below((own.elo - others.elo) / error) } else { 0.5 }
        })
    }
}
