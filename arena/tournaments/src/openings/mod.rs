//! The first moves of a game, which are given so that deterministic bots play different games.

mod generated;
mod written;

pub(crate) use generated::generate;
pub(crate) use written::{parse_line, parse_lines};
