//! Which servers are up, and who is connected to them.

pub(crate) mod connections;
pub(crate) mod heartbeats;
pub(crate) mod online;
pub(crate) mod server;
