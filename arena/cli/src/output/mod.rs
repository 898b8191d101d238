//! What commands print. Results go to standard output, and all else to standard error.

// First, so that its macros reach all the others.
#[macro_use]
pub mod terminal;

mod game_list;
pub mod logging;
mod stderr;
mod stdout;
mod tables;

pub use game_list::GameList;
pub use stderr::{progress_bar, warnings};
pub use stdout::{estimate, file, json, line};
pub use tables::{grid, standings};
