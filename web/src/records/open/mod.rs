//! Files of games that a visitor opens.

pub mod file;
pub mod games;
pub mod messages;
pub mod page;
pub mod scan;
