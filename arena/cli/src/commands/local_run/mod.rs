//! `arena match` and `arena tournament run`.

mod arguments;
mod entrants;
mod flags;
mod play;
mod report;

pub use arguments::{Match, Run};
