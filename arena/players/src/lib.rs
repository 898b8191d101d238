//! What plays a seat, however it runs, and the Gomocup and NBoard protocols in both directions.
//!
//! Whatever a bot does comes back as a [`Reply`]. A [`HostFault`] is never the bot's doing.

mod ggf;
mod lines;
mod log;
mod manager;
mod player;
pub mod serving;
pub mod stalls;
mod swap2;

pub use lines::Lines;
pub use log::Log;
pub use manager::{Engine, Heard, Link};
pub use player::{Bot, Failure, HostFault, Player, Reply, Setup, Stop};
pub use swap2::{Swap2Reply, ask_swap2};
