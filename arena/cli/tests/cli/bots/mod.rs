//! Building, checking and running bots.

mod ask;
mod engines;
mod fairness;
mod house;
mod misbehaving;
mod native;
mod on_a_server;
pub mod sdks;
mod swap2;
