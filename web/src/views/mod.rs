//! What templates and sockets show, worked out from what the store holds.

pub mod board;
pub mod conditions;
pub mod game;
pub mod logs;
pub mod standings;
pub mod tournament;
