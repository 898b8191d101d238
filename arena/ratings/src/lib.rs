//! Ratings fitted to all results at once, and the statistics of a match. docs/ratings.md has the method.
//!
//! ```
//! use arena_ratings::{Model, Results};
//!
//! let mut results = Results::new(2);
//! results.add(0, 1, [15, 0, 5]);
//! results.add(1, 0, [5, 0, 15]);
//! let fit = Model::default().fit(&results);
//! assert_eq!((fit.ratings[0].elo - fit.ratings[1].elo).round(), 180.0);
//! assert!(fit.superiority(0, 1) > Some(0.99));
//! ```

mod cholesky;
mod covariance;
pub mod files;
mod fit;
mod groups;
mod likelihood;
mod match_stats;
mod noise;
mod pins;
mod results;
pub mod running;
mod sampling;
mod scale;
mod sprt;

pub use fit::{Anchor, Fit, Model, Rating};
pub use match_stats::MatchStats;
pub use results::Results;
pub use scale::{ELO_PER_LOG_ODDS, Estimate};
pub use sprt::{Sprt, SprtModel, UnknownSprtModel};

/// The mean rating of every group without an anchor or a pinned player.
pub const MEAN_ELO: f64 = 1500.0;
