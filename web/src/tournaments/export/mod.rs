//! A tournament's standings and games as files.

pub mod games;
pub mod standings;
