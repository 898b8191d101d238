//! Limits on what requests may take of one server.

pub mod concurrency_limit;
pub mod limiter;
pub mod request_body;
pub mod response_body;
