//! house/search and its levels, for all of the games. `docs/house-bots.md` says how they work and how strong they are.
//!
//! Begin at `bot.rs`. The engines are public for `bots/trainer`, which learns their weights, and for `arena/bookmaker`.

mod bot;
mod deepening;
mod effort;
pub mod five;
pub mod levels;
mod loops;
pub mod othello;
mod style;
mod table;
mod thought;

pub use bot::HouseSearch;
pub use effort::Effort;
pub use style::Style;
pub use thought::Thought;

arena_sdk::export_bot!(HouseSearch);
