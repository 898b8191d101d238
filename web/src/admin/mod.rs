//! The operator's pages.

pub mod console;
pub mod users;
