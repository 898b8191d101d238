//! Writing, uploading and showing bots.

pub mod api;
pub mod details;
pub mod list;
pub mod performance;
pub mod sdk;
pub mod upload;
pub mod upload_checks;
