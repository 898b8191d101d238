//! A tournament on this machine, with no database.

mod error;
mod files;
mod folder;
mod manifest;
mod run;
mod spool;

pub use error::RunFolderError;
pub use files::{GAMES_FILE, MANIFEST_FILE};
pub use folder::RunFolder;
pub use manifest::{ModuleChange, RunManifest, is_house_bot};
pub use run::LocalRun;
pub use spool::{GameSpool, SpoolError};
