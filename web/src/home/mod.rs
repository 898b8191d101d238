//! The front page, and others that belong to the site as a whole.

pub mod about;
pub mod front;
pub mod language_switch;
