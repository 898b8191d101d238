//! Ranks and ratings.

mod duplicates;
mod ranking;
mod table;
mod tie_breaks;

pub use duplicates::identical_modules;
pub use ranking::{RankCriterion, Standing};
pub use table::{Standings, WIDEST_CROSS_TABLE};
