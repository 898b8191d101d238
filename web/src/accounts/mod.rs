//! Guests, signing in, tokens and profiles.

pub mod account;
pub mod api;
pub mod guest;
pub mod known_browser;
pub mod personal_data;
pub mod profile;
pub mod sign_in;
