//! Reading the files that a command names.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use arena_sandbox::{MAX_MODULE_BYTES, ModuleError};
use arena_tournaments::plan::{Draft, MAX_FILE_BYTES};

/// Reads one byte past `limit` at most, which is enough to refuse a file of any size quickly.
fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let reading = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    reading.map_err(|cause| anyhow!("cannot read {}: {cause}; check the path", path.display()))?;
    Ok(bytes)
}

pub fn module(path: &Path) -> Result<Vec<u8>> {
    if path.is_dir() {
        bail!(
            "{0} is a folder; build it with `scripts/build-bot {0}`, and give the .wasm file",
            path.display()
        );
    }
    let bytes = read(path, MAX_MODULE_BYTES)?;
    if bytes.len() > MAX_MODULE_BYTES {
        return Err(ModuleError::TooLarge).context(path.display().to_string());
    }
    Ok(bytes)
}

/// In the form that [`Draft::plan`] takes.
pub fn openings(path: &Path) -> Result<Vec<u8>, String> {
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
