//! A tournament's results.

pub(crate) mod faults;
mod load;
pub(crate) mod openings;
pub(crate) mod scoreboard;
