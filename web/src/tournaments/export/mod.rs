//! A tournament's standings and games as files.

pub mod format;
pub mod games;
pub mod pgn;
pub mod standings;
