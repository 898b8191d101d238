//! The games that wait to be played.

pub(crate) mod claims;
pub(crate) mod failed_games;
