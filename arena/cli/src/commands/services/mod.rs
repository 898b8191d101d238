//! `arena serve` and `arena worker`, which run until they are stopped.

mod flags;
mod serve;
mod worker;

pub use serve::Serve;
pub use worker::WorkerCommand;
