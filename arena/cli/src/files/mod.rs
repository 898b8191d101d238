//! Reading and saving the files that a command names.

mod partial;

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use arena_tournaments::limits::MAX_FILE_BYTES;
use arena_tournaments::plan::PlanDraft;
pub use partial::{PartialFile, delete_abandoned};

/// Reads one byte past `limit` at most, which is enough to refuse a file of any size quickly.
pub fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let reading = File::open(path).and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes));
    reading.map_err(|cause| anyhow!("cannot read {}: {cause}; check the path", path.display()))?;
    Ok(bytes)
}

/// As [`read`], where `-` is standard input. Also returns what to call it in a message.
pub fn read_or_input(path: &Path, limit: usize) -> Result<(Vec<u8>, String)> {
    if path.as_os_str() != "-" {
        return Ok((read(path, limit)?, path.display().to_string()));
    }
    let mut bytes = Vec::new();
    io::stdin().take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok((bytes, "standard input".into()))
}

/// Whole or not at all.
pub fn save(content: &mut impl Read, path: &Path) -> Result<()> {
    write_whole(content, path).with_context(|| format!("{} was not written", path.display()))
}

fn write_whole(content: &mut impl Read, path: &Path) -> io::Result<()> {
    // A link, a pipe or a device must not be replaced by a file.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return io::copy(content, &mut File::create(path)?).map(drop);
    }
    let mut partial = PartialFile::beside(path, 0o666)?;
    io::copy(content, &mut partial.file)?;
    partial.replace(path)
}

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
