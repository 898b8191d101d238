//! Reading a file within a limit, and saving one whole.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Result, anyhow};

use super::partial::PartialFile;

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
    let mut partial = PartialFile::beside(path, 0o666)?;
    io::copy(content, &mut partial.file)?;
    partial.replace(path)
}
