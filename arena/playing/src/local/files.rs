//! The files in a run's folder.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::error::{RunFolderError, at};

pub const MANIFEST_FILE: &str = "tournament.json";
pub const GAMES_FILE: &str = "games.jsonl";
pub(super) const MODULES_FOLDER: &str = "modules";
pub(super) const STANDINGS_FILE: &str = "standings.json";

pub(super) fn module_path(folder: &Path, hash: &str) -> PathBuf {
    folder.join(MODULES_FOLDER).join(format!("{hash}.wasm"))
}

/// Writes a file whole or not at all.
pub(super) fn replace(path: &Path, content: &[u8]) -> Result<(), RunFolderError> {
    let partial = path.with_added_extension("partial");
    let write = || {
        let mut file = File::create(&partial)?;
        file.write_all(content)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    };
    write().map_err(at(path))
}

/// An editor may have added a byte-order mark. Any other change of encoding is damage, and is not guessed at.
pub(super) fn from_json<T: DeserializeOwned>(bytes: &[u8]) -> serde_json::Result<T> {
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes))
}
