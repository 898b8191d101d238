//! The sockets that keep pages up to date.

mod chat;
mod commands;
mod crowd;
mod hub;
mod ration;
mod socket;
mod table;
mod topics;
mod visit;
pub mod watching;

pub use hub::{Feed, Hub, Topic};
pub use topics::lobby_parts;
pub use visit::visit;
pub use watching::{game, tournament};
