use std::io;
use std::path::{Path, PathBuf};

#[derive(Debug, thiserror::Error)]
pub enum ClusterError {
    #[error(
        "Postgres is not installed. Install it with `sudo apt-get install postgresql` or `brew install postgresql@17`; \
         or set ARENA_PG_BIN to the folder that holds initdb, or DATABASE_URL to a running database"
    )]
    NotInstalled,
    #[error(
        "{cluster} was made by Postgres {written}, but Postgres {installed} is installed. Nothing was changed. \
         Install version {written} beside it (`sudo apt-get install postgresql-{written}` or `brew install postgresql@{written}`), \
         and the arena runs on. To move to {installed}, then run `arena admin backup FILE` with ARENA_PG_BIN unset or at \
         version {written}, and `arena admin restore FILE --data NEW_FOLDER` with ARENA_PG_BIN at version {installed}"
    )]
    OtherVersion { cluster: PathBuf, written: String, installed: u32 },
    #[error("ARENA_PG_BIN is {0}, which has no working `postgres` and `initdb`; correct it, or unset it")]
    WrongProgramFolder(PathBuf),
    #[error(
        "{cluster} belongs to a user that Postgres cannot run as; run the arena as its owner, or `chown -R {new_owner}` the data folder"
    )]
    WrongOwner { cluster: PathBuf, new_owner: String },
    #[error("another arena is using {0}; stop it, or choose another --data")]
    InUse(PathBuf),
    #[error(
        "Postgres cannot run as root, and there is no user `postgres` or `nobody`; add one, or run the arena as another user"
    )]
    NoAccount,
    #[error("the disk that holds {0} is full; make room on it")]
    DiskFull(PathBuf),
    #[error("cannot use the data folder {folder}: {cause}; choose a --data folder that you can write to")]
    Folder { folder: PathBuf, cause: io::Error },
    #[error(
        "Postgres could not {task} the cluster in {cluster}. Mend what it names, or choose another --data. It said:\n{said}"
    )]
    Failed { task: &'static str, cluster: PathBuf, said: String },
}

pub(crate) fn in_folder(folder: &Path) -> impl Fn(io::Error) -> ClusterError {
    move |cause| match cause.kind() {
        io::ErrorKind::StorageFull => ClusterError::DiskFull(folder.to_owned()),
        _ => ClusterError::Folder {
            folder: folder.to_owned(),
            cause: if folder.is_file() { io::ErrorKind::NotADirectory.into() } else { cause },
        },
    }
}
