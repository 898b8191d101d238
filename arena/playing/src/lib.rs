//! Where bots play: one game, a tournament on this machine, the check of an upload, and a stored game again.
//!
//! A laptop and a server's worker play a scheduled game with this same code.

mod contestant;
mod game;
pub mod local;
mod threads;
pub mod upload_check;
pub mod verification;

pub use contestant::{BotSide, Contestant, most_memory_of_a_game};
pub use game::{BotGame, HostResources, JudgedMove};
pub use threads::{ThreadPriority, default_jobs, game_threads};
