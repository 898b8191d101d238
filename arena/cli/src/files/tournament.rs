//! A tournament file, and the files that it names.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use arena_tournaments::limits::MAX_FILE_BYTES;
use arena_tournaments::plan::PlanDraft;

use super::whole::read;

/// A file of openings or a roster, in the form that [`PlanDraft::plan`] takes.
pub fn named_in_a_plan(path: &Path) -> Result<Vec<u8>, String> {
    read(path, MAX_FILE_BYTES).map_err(|error| error.to_string())
}

pub struct TournamentFile {
    pub bytes: Vec<u8>,
    pub draft: PlanDraft,
    /// Paths in the file count from here.
    pub folder: PathBuf,
}

impl TournamentFile {
    pub fn read(path: &Path) -> Result<TournamentFile> {
        let bytes = read(path, MAX_FILE_BYTES)?;
        let draft = PlanDraft::from_file(&bytes).context(path.display().to_string())?;
        Ok(TournamentFile { bytes, draft, folder: path.parent().unwrap_or(path).to_owned() })
    }
}
