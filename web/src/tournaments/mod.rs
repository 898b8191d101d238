//! Showing, organizing and entering tournaments.

pub mod api;
pub mod export;
pub mod invite_links;
pub mod list;
pub mod organizing;
pub mod overview;
