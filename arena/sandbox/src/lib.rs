//! Runs WebAssembly bots under the interface in `sdk/interface.md`, with limits on time and memory.
//!
//! Call a [`Program`]'s players only on a thread with a stack of [`THREAD_STACK_BYTES`].

mod backtrace;
mod blame;
mod budget;
mod cache;
mod call;
mod command;
pub mod compiler;
mod engine;
mod exports;
mod files;
mod imports;
mod interface;
pub mod limits;
mod meter;
mod program;
mod refusal;
mod state;
mod supervisor;
mod wasi;

pub use budget::{MemoryBudget, Reservation};
pub use cache::Cache;
pub use engine::{Sandbox, Settings, THREAD_STACK_BYTES, sha256};
pub use files::with_files;
pub use meter::{METER_VERSION, backstop, thread_cpu_time};
pub use program::Program;
pub use refusal::{LoadError, ModuleError};
pub use supervisor::{Supervision, Supervisor, supervise};
