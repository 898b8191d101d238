//! `exec:COMMAND`. Only this crate can start a process for a bot, and a server's crates do not depend on it.

mod engine;
mod process;

pub use engine::{NativeEngine, USUAL_TOLERANCE};
