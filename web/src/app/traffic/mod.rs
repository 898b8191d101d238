//! Limits on what requests may take of one server.

pub mod body;
pub mod concurrency_limit;
pub mod limiter;
