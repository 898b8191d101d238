//! One game, whatever file it came from.

pub mod about;
mod branch;
pub(crate) mod record;
mod refereeing;
pub(crate) mod transcript;
