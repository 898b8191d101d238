//! A bot's project: a folder with a `bot.toml`.

mod assemblyscript;
mod build_tool;
mod c;
mod manifest;
mod rust;

pub use manifest::Project;
