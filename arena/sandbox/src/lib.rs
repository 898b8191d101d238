//! Runs WebAssembly bots under the interface in `sdk/interface.md`, with limits on time and memory.
//!
//! Whatever a bot does comes back as a [`Reply`]. A [`HostFault`] is never the bot's doing.
//! Call a [`Player`] only on a thread with a stack of [`THREAD_STACK_BYTES`].

mod check;
mod engine;
mod imports;
mod meter;
mod player;
mod state;

pub use check::{MAX_MODULE_BYTES, ModuleError};
pub use engine::{Program, Sandbox, THREAD_STACK_BYTES, sha256};
pub use meter::METER_VERSION;
pub use player::{Failure, Player, Reply};

/// The host could not run the bot. The game counts for nobody, and is played again.
#[derive(Debug, thiserror::Error)]
pub enum HostFault {
    #[error("interrupted")]
    Interrupted,
    #[error("the sandbox failed: {0}")]
    Runtime(String),
}

impl From<wasmtime::Error> for HostFault {
    fn from(error: wasmtime::Error) -> HostFault {
        HostFault::Runtime(format!("{error:#}"))
    }
}
