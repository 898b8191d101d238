//! A tournament on this machine, with no database.

mod files;
mod folder;
mod manifest;
mod run;
mod spool;

pub use files::{GAMES_FILE, MANIFEST_FILE, RunFolderError};
pub use folder::RunFolder;
pub use manifest::{ModuleChange, RunManifest, is_house_bot};
pub use run::LocalRun;
pub use spool::{GameSpool, SpoolError};
