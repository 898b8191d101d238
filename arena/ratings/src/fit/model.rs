//! The settings of a fit.

use crate::Anchor;
use crate::scale::MEAN_ELO;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RatingModel {
    pub anchor: Option<Anchor>,
    /// If a group has more players, leverages and intervals are sampled. That is far quicker, and the widths
    /// are then within about a tenth.
    pub largest_exact_group: usize,
    /// The drawn games credited to each player, which keep the rating of a perfect score finite.
    pub(crate) prior: f64,
    /// How many games a draw counts as, half of them won.
    pub(crate) draw_weight: f64,
    pub(crate) fits_advantage: bool,
    pub(crate) reduces_bias: bool,
    pub(crate) mean: f64,
}

impl Default for RatingModel {
    fn default() -> RatingModel {
        RatingModel {
            anchor: None,
            largest_exact_group: usize::MAX,
            prior: 1.0,
            draw_weight: 1.0,
            fits_advantage: true,
            reduces_bias: true,
            mean: MEAN_ELO,
        }
    }
}

impl RatingModel {
    /// BayesElo with Gomocup's settings. As its draw Elo nears 0, a draw comes to count as a win and a loss.
    pub fn gomocup() -> RatingModel {
        RatingModel {
            prior: 2.0,
            draw_weight: 2.0,
            fits_advantage: false,
            reduces_bias: false,
            mean: 1600.0,
            ..RatingModel::default()
        }
    }

    pub fn with_anchor(self, anchor: Option<Anchor>) -> RatingModel {
        RatingModel { anchor, ..self }
    }
}
