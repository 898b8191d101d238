//! Learns what is in `bots/search/learned` from the engines' games against themselves, beginning from nothing.
//!
//! Searches are limited by nodes or depth and never by time, so the seed and the source decide the result.

mod adam;
pub mod five;
pub mod othello;
mod rounds;

pub use five::games::scatter;
pub use rounds::Stage;
