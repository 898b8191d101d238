//! A tournament file, and the files that it names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use arena_tournaments::plan::{Draft, MAX_FILE_BYTES};

use super::whole::read;

/// A file of openings or a roster, in the form that [`Draft::plan`] takes.
pub fn named_in_a_plan(path: &Path) -> Result<Vec<u8>, String> {
    read(path, MAX_FILE_BYTES).map_err(|error| error.to_string())
}

pub struct TournamentFile {
    pub bytes: Vec<u8>,
    pub draft: Draft,
    /// Paths in the file count from here.
    pub folder: PathBuf,
}

impl TournamentFile {
    pub fn read(path: &Path) -> Result<TournamentFile> {
        let bytes = read(path, MAX_FILE_BYTES)?;
        let draft = Draft::from_file(&bytes).context(path.display().to_string())?;
        Ok(TournamentFile { bytes, draft, folder: path.parent().unwrap_or(path).to_owned() })
    }
}
