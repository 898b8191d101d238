//! The files that a command names.

mod partial;
mod tournament;
mod whole;

pub use partial::{PartialFile, delete_abandoned};
pub use tournament::{TournamentFile, named_in_a_plan};
pub use whole::{read, read_or_input, save};
