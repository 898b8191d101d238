//! Schemas for forms, and for the types of crates that know nothing of OpenAPI. No value of these is ever
//! made: a test holds real answers to them, field for field.
#![allow(dead_code)]

mod bots;
mod games;
mod tournaments;

pub use bots::*;
pub use games::*;
pub use tournaments::*;
