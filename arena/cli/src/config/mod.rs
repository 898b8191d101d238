//! The configuration file of `serve`, `worker` and `admin`.
//!
//! Its keys are the flags of `serve` and `worker`, and its values become those flags' defaults. So each setting
//! is defined once, and a variable overrides the file as a flag overrides both.

mod arguments;
mod file;
mod paths;

pub use arguments::{ConfigFile, parse};
pub use paths::{cache_folder, config_folder};
