//! From results to ratings.

use crate::covariance::{Covariance, leverages};
use crate::groups::Groups;
use crate::likelihood::Likelihood;
use crate::scale::{ELO_PER_LOG_ODDS, Z_95, normal_below};
use crate::{Estimate, MEAN_ELO, Results, noise};

/// A player without games has no evidence for or against any rating.
const UNRATED_MARGIN: f64 = 1000.0;

/// A player whose rating is given. The rest of its group are rated relative to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub player: usize,
    pub elo: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Model {
    pub anchor: Option<Anchor>,
    /// The drawn games credited to each player, which keep the rating of a perfect score finite.
    pub(crate) prior: f64,
    /// How many games a draw counts as, half of them won.
    pub(crate) draw_weight: f64,
    pub(crate) fits_advantage: bool,
    reduces_bias: bool,
    mean: f64,
}

impl Default for Model {
    fn default() -> Model {
        Model {
            anchor: None,
            prior: 1.0,
            draw_weight: 1.0,
            fits_advantage: true,
            reduces_bias: true,
            mean: MEAN_ELO,
        }
    }
}

impl Model {
    /// BayesElo with Gomocup's settings. As its draw Elo nears 0, a draw comes to count as a win and a loss.
    pub fn gomocup() -> Model {
        Model {
            anchor: None,
            prior: 2.0,
            draw_weight: 2.0,
            fits_advantage: false,
            reduces_bias: false,
            mean: 1600.0,
        }
    }

    pub fn with_anchor(self, anchor: Option<Anchor>) -> Model {
        Model { anchor, ..self }
    }

    /// Time grows with the cube of the largest group, and memory with its square.
    pub fn fit(&self, results: &Results) -> Fit {
        let (mut likelihood, groups) = (Likelihood::new(self, results), Groups::new(results));
        let (mut parameters, mut information) = likelihood.maximum(vec![0.0; results.players + 1]);
        if self.reduces_bias {
            // Draws credited between far unequal players squeeze the scale. Shared by leverage, they
            // cancel the bias of maximum likelihood instead (Firth, 1993).
            likelihood.share_prior(leverages(&groups, &information));
            (parameters, information) = likelihood.maximum(parameters);
        }
        let noise = noise::of_gradient(&likelihood, &parameters, results);
        let covariance = Covariance::new(groups, &information, &noise);
        let groups = &covariance.groups;
        let means = groups.means(&parameters);
        let rating = |(player, &group): (usize, &usize)| {
            let anchor = self.anchor.filter(|anchor| groups.of.get(anchor.player) == Some(&group));
            let (origin, origin_elo) =
                anchor.map_or((means[group], self.mean), |anchor| (parameters[anchor.player], anchor.elo));
            let elo = origin_elo + ELO_PER_LOG_ODDS * (parameters[player] - origin);
            let margin = if anchor.is_none() && groups.members[group].len() == 1 {
                UNRATED_MARGIN
            } else {
                Z_95 * ELO_PER_LOG_ODDS * covariance.error(player, anchor.map(|anchor| anchor.player))
            };
            Rating { elo, low: elo - margin, high: elo + margin, group }
        };
        let advantage = (self.fits_advantage && !likelihood.meetings.is_empty()).then(|| {
            let margin = Z_95 * ELO_PER_LOG_ODDS * covariance.advantage.sqrt();
            Estimate::around(ELO_PER_LOG_ODDS * parameters[results.players], margin)
        });
        Fit { ratings: groups.of.iter().enumerate().map(rating).collect(), advantage, covariance }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    pub elo: f64,
    /// The bounds of a 95% interval, relative to the anchor or else the mean of the player's group.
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
    covariance: Covariance,
}

impl Fit {
    /// The likelihood, from 0 to 1, that `player` is stronger than `other`. None if no games link them.
    pub fn superiority(&self, player: usize, other: usize) -> Option<f64> {
        let (own, others) = (self.ratings.get(player)?, self.ratings.get(other)?);
        (own.group == others.group).then(|| {
            let error = ELO_PER_LOG_ODDS * self.covariance.error(player, Some(other));
            if error > 0.0 { normal_below((own.elo - others.elo) / error) } else { 0.5 }
        })
    }
}
