//! An engine that speaks on its standard input and output, as a [`crate::Player`]: the manager's side of both protocols.

mod connection;
mod conversation;
mod engine;
mod gomocup;
mod nboard;
mod other_lines;
mod protocol;
mod search_info;
mod swap2board;

pub use connection::{EngineConnection, EngineEvent};
pub use engine::EnginePlayer;
