//! Ranks and ratings.

mod duplicates;
mod ranking;
mod row;
mod table;
mod tie_breaks;

pub use duplicates::identical_modules;
pub use ranking::RankCriterion;
pub use row::Standing;
pub use table::{Standings, WIDEST_CROSS_TABLE};
