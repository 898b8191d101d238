//! Tournaments, here and on a server.

pub mod events;
mod examples;
mod exports;
pub mod hosted;
mod local;
pub mod server;
mod submitting;
