//! Refusals and failures, as pages and the API show them.

pub mod json;
mod store;
mod web_error;

pub use web_error::{Result, WebError};
