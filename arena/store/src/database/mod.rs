//! Reaching Postgres. Nothing here knows what is stored.

pub(crate) mod connect;
mod host_names;
pub(crate) mod migrations;
pub(crate) mod pool;
pub(crate) mod restoration;
mod restore_script;
pub(crate) mod single_flight;
pub(crate) mod sql;
#[cfg(test)]
pub(crate) mod testing;
mod tls;
mod url;
pub(crate) mod wakeups;
mod watchdog;
