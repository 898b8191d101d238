//! The HTTP API.

mod archive;
pub mod conventions;
mod operations;
mod privacy;
