//! The socket of a page that a person has open, which follows topics of several features.

pub mod connection;
pub mod messages;
