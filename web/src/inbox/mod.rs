//! Private conversations.

pub mod page;
pub mod view;
