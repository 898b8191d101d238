//! The bots that can play without a server: the house's, files, projects and native engines.

mod arguments;
mod loader;
mod module_file;
mod native;
mod project;

pub use arguments::{choose_game, entry, parse_argument};
pub use loader::{BotLoader, module_at};
pub use project::Project;
