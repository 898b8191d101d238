//! What the tests of the command share.

pub mod contract;
pub mod modules;
pub mod psql;
mod shell;
pub mod socket;

pub use psql::Psql;
pub use shell::*;
