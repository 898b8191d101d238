//! The live fragments around every page.

pub mod alerts;
pub mod notices;
pub mod unread;
