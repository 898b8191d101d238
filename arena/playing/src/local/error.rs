use std::io;
use std::path::{Path, PathBuf};

use super::spool::SpoolError;

#[derive(Debug, thiserror::Error)]
pub enum RunFolderError {
    #[error("cannot use {path}: {cause}; choose a folder that you can write to")]
    Io { path: PathBuf, cause: io::Error },
    #[error("another run is using {0}; wait for it, or choose another --out")]
    InUse(PathBuf),
    #[error(
        "{folder} holds a different tournament: its `{field}` differs. Restore that, or choose another --out"
    )]
    Different { folder: PathBuf, field: String },
    #[error(
        "{folder} holds a different tournament: its `bots` differs, since {name} has changed. {cure}, or choose another --out"
    )]
    ChangedBot { folder: PathBuf, name: String, cure: &'static str },
    #[error("{path} is damaged at line {line}: {cause}. Mend that line, or choose another --out")]
    Damaged { path: PathBuf, line: usize, cause: String },
    #[error(transparent)]
    Spool(#[from] SpoolError),
}

pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> RunFolderError {
    move |cause| RunFolderError::Io { path: path.to_owned(), cause }
}
