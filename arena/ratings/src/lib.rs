//! Ratings fitted to all results at once, and the statistics of a match. docs/ratings.md has the method.
//!
//! ```
//! use arena_ratings::{PairwiseResults, RatingModel};
//!
//! let mut results = PairwiseResults::new(2);
//! results.add(0, 1, [15, 0, 5]);
//! results.add(1, 0, [5, 0, 15]);
//! let fit = RatingModel::default().fit(&results);
//! assert_eq!((fit.ratings[0].elo - fit.ratings[1].elo).round(), 180.0);
//! assert!(fit.superiority(0, 1) > Some(0.99));
//! ```

mod fit;
pub mod incremental;
mod match_stats;
mod results;
mod scale;
mod sprt;

pub use fit::{Anchor, Fit, Rating, RatingModel};
pub use match_stats::MatchStats;
pub use results::PairwiseResults;
pub use scale::{ELO_PER_LOG_ODDS, Estimate, MEAN_ELO};
pub use sprt::{Sprt, SprtModel, UnknownSprtModel};
