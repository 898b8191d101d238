//! Requests and responses, whatever they are about.

pub mod auth;
pub mod cookies;
pub mod download;
pub mod form_data;
pub mod proxy;
pub mod rate_limit;
pub mod security;
pub mod spreadsheet;
pub mod url;
