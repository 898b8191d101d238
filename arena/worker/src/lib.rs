//! Plays the queue: claims games under a lease, runs them on the game threads, stores the results.

mod batch;
pub mod demo;
mod dispatch;
mod live;
mod programs;
mod task;

pub use dispatch::Worker;

use arena_sandbox::{HostFault, ModuleError};

/// None of these costs a bot anything: the games are played again.
#[derive(Debug, thiserror::Error)]
pub enum WorkerError {
    #[error(transparent)]
    Store(#[from] arena_store::Error),
    #[error(transparent)]
    Host(#[from] HostFault),
    #[error("a stored bot does not compile: {0}")]
    Module(#[from] ModuleError),
    #[error("a thread failed: {0}")]
    Thread(String),
}

impl WorkerError {
    fn thread(cause: impl std::fmt::Display) -> WorkerError {
        WorkerError::Thread(cause.to_string())
    }
}
