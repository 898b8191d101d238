//! A module on disk, and the data files that go into it.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, anyhow};
use arena_sandbox::{LoadError, ModuleError, limits, with_files};
use walkdir::{DirEntry, WalkDir};

use crate::files;

/// With the files in the folder `data`, if one is given.
pub fn read(path: &Path, data: Option<&Path>, limit: usize) -> Result<Vec<u8>> {
    let bytes = files::read(path, limit)?;
    let refuse = |refusal| anyhow::Error::new(LoadError::Module(refusal)).context(path.display().to_string());
    let less =
        |room: usize, taken| room.checked_sub(taken).ok_or(ModuleError::TooLarge { limit }).map_err(refuse);
    let (mut found, mut room) = (BTreeMap::new(), less(limit, bytes.len())?);
    for entry in data
        .into_iter()
        .flat_map(|folder| WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_shown))
    {
        let entry = entry.map_err(|cause| anyhow!("cannot read the data files: {cause}"))?;
        if entry.file_type().is_file() {
            let parts: Vec<_> = entry.path().iter().map(|part| part.to_string_lossy()).collect();
            let content = files::read(entry.path(), room)?;
            room = less(room, content.len())?;
            found.insert(parts[parts.len() - entry.depth().max(1)..].join("/"), content);
        }
        if found.len() > limits::FILES {
            return Err(refuse(ModuleError::TooManyFiles));
        }
    }
    Ok(with_files(bytes, &found))
}

/// Such as .DS_Store and .git are no data, and would change the module's hash.
fn is_shown(entry: &DirEntry) -> bool {
    entry.depth() == 0 || !entry.file_name().as_encoded_bytes().starts_with(b".")
}
