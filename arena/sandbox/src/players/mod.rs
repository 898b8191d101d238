//! The two ways in which a module plays: by exported functions, or as an engine on the standard streams.

mod command;
mod compiled_bot;
mod exports;

pub use compiled_bot::CompiledBot;
