//! Reading and writing the files that a command names.

use std::collections::BTreeMap;
use std::fs::{File, Permissions};
use std::io::{self, Read};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use arena_sandbox::{LoadError, ModuleError, limits, with_files};
use arena_tournaments::plan::{Draft, MAX_FILE_BYTES};
use walkdir::{DirEntry, WalkDir};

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
pub fn save(content: &mut impl Read, path: &Path) -> io::Result<()> {
    // A link, a pipe or a device must not be replaced by a file.
    if path.symlink_metadata().is_ok_and(|found| !found.is_file()) {
        return io::copy(content, &mut File::create(path)?).map(drop);
    }
    let usual = Permissions::from_mode(0o666);
    let mut partial =
        tempfile::Builder::new().permissions(usual).tempfile_in(path.parent().unwrap_or(path))?;
    io::copy(content, &mut partial)?;
    Ok(partial.persist(path).map(drop)?)
}

/// With the files in the folder `data`, if one is given.
pub fn module(path: &Path, data: Option<&Path>, limit: usize) -> Result<Vec<u8>> {
    let bytes = read(path, limit)?;
    let refuse = |refusal| anyhow::Error::new(LoadError::Module(refusal)).context(path.display().to_string());
    let less =
        |room: usize, taken| room.checked_sub(taken).ok_or(ModuleError::TooLarge { limit }).map_err(refuse);
    let (mut files, mut room) = (BTreeMap::new(), less(limit, bytes.len())?);
    for entry in data
        .into_iter()
        .flat_map(|folder| WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown))
    {
        let entry = entry.map_err(|cause| anyhow!("cannot read the data files: {cause}"))?;
        if entry.file_type().is_file() {
            let parts: Vec<_> = entry.path().iter().map(|part| part.to_string_lossy()).collect();
            let content = read(entry.path(), room)?;
            room = less(room, content.len())?;
            files.insert(parts[parts.len() - entry.depth().max(1)..].join("/"), content);
        }
        if files.len() > limits::FILES {
            return Err(refuse(ModuleError::TooManyFiles));
        }
    }
    Ok(with_files(bytes, &files))
}

/// Such as .DS_Store and .git are no data, and would change the module's hash.
fn is_shown(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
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
