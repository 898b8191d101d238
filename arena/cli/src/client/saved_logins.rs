//! The servers and tokens that `arena login` has saved, in a file that only the user can read.

use std::collections::BTreeMap;
use std::fs::{self, DirBuilder};
use std::io::{ErrorKind, Write};
use std::os::unix::fs::DirBuilderExt;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use arena_tournaments::toml_file;
use serde::{Deserialize, Serialize};

use crate::config::config_folder;

const FILE: &str = "logins.toml";

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SavedLogins {
    /// The one that is used unless ARENA_URL names another.
    pub url: Option<String>,
    /// By address, so that no server is sent another's token.
    pub tokens: BTreeMap<String, String>,
}

impl SavedLogins {
    pub fn read() -> Result<SavedLogins> {
        let Some(path) = config_folder().map(|folder| folder.join(FILE)) else {
            return Ok(SavedLogins::default());
        };
        let read = match fs::read(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(SavedLogins::default()),
            other => other.map_err(|cause| cause.to_string()).and_then(|bytes| toml_file::parse(&bytes)),
        };
        read.map_err(|cause| {
            anyhow!("cannot read {}: {cause}; mend it, or delete it and log in again", path.display())
        })
    }

    /// Whole or not at all. Returns the file's path.
    pub fn write(&self) -> Result<PathBuf> {
        let folder = config_folder().context("this user has no home folder; set ARENA_CONFIG to a folder")?;
        let write = || {
            DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
            let mut file = tempfile::NamedTempFile::new_in(&folder)?;
            file.write_all(toml::to_string(self)?.as_bytes())?;
            file.persist(folder.join(FILE))?;
            anyhow::Ok(folder.join(FILE))
        };
        write().with_context(|| format!("cannot write to {}", folder.display()))
    }
}
