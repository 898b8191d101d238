//! One game, whatever file it came from.

pub mod about;
mod branch;
pub(crate) mod record;
mod refereeing;
mod schema;
pub(crate) mod swap2;
pub(crate) mod transcript;
