//! What an operator watches: health, metrics, and a line of the log for each request.

pub(crate) mod health;
pub(crate) mod metrics;
pub(crate) mod requests;
mod server;

pub use metrics::Metrics;
pub use server::serve;
