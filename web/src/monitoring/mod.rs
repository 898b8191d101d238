//! What an operator watches: health, metrics, and a line of the log for each request.

pub(crate) mod health;
pub(crate) mod metrics;
pub(crate) mod requests;

pub use metrics::{Metrics, serve};
