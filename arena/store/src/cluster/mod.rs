//! A private Postgres cluster in a data folder, for an arena that has no DATABASE_URL.
//!
//! It listens on no network port. Its socket is in a folder closed to other users, and it admits
//! only the user who runs the arena, and root.

mod account;
mod keeper;
mod launcher;
mod postmaster;
mod programs;

use std::fs::{DirBuilder, File, TryLockError};
use std::io;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use crate::Database;
use account::Account;
use keeper::Keeper;
use launcher::Launcher;
use postmaster::{POLL, Postmaster};
use programs::Programs;
pub use programs::{candidates as program_folders, major_version};

const ROLE: &str = "arena";
/// How long another process, or what is left of a crashed one, is given to let go of the folder.
const HANDOVER: Duration = Duration::from_secs(8);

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
        "{cluster} belongs to a user that Postgres cannot run as; run the arena as its owner, or `chown -R {heir}` the data folder"
    )]
    WrongOwner { cluster: PathBuf, heir: String },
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

/// A running cluster. If this process started it or took it over, it is started again whenever it dies, and
/// dropping this stops it.
pub struct Cluster {
    database: Database,
    /// With the lock on the data folder, which is let go last.
    _ownership: Option<(Keeper, File)>,
    is_new: bool,
}

impl Cluster {
    /// Creates the cluster if need be and starts it, or takes over the one that a crash left running.
    pub fn start(folder: &Path) -> Result<Cluster, ClusterError> {
        Cluster::open(folder, false)
    }

    /// Like [`Cluster::start`], but if another arena runs the cluster, uses it beside that one.
    pub fn join_or_start(folder: &Path) -> Result<Cluster, ClusterError> {
        Cluster::open(folder, true)
    }

    pub fn database(&self) -> Database {
        self.database.clone()
    }

    /// Whether the folder held no cluster before.
    pub fn is_new(&self) -> bool {
        self.is_new
    }

    fn open(folder: &Path, may_join: bool) -> Result<Cluster, ClusterError> {
        let folder = &std::path::absolute(folder).map_err(in_folder(folder))?;
        let cluster = folder.join("postgres");
        let programs = Programs::for_cluster(&cluster)?;
        DirBuilder::new().recursive(true).mode(0o700).create(folder).map_err(in_folder(folder))?;
        let lock =
            File::options().create(true).append(true).open(folder.join("lock")).map_err(in_folder(folder))?;
        let began = Instant::now();
        loop {
            let ready = || Postmaster::running_in(&cluster).filter(|server| server.is_ready);
            match lock.try_lock() {
                Ok(()) => break,
                Err(TryLockError::Error(cause)) => return Err(in_folder(folder)(cause)),
                Err(TryLockError::WouldBlock) if may_join && let Some(server) = ready() => {
                    return Ok(Cluster {
                        database: Database::private(folder, &server.socket_folder, ROLE),
                        _ownership: None,
                        is_new: false,
                    });
                }
                Err(TryLockError::WouldBlock) if began.elapsed() > HANDOVER => {
                    return Err(ClusterError::InUse(folder.clone()));
                }
                Err(TryLockError::WouldBlock) => std::thread::sleep(POLL),
            }
        }
        let (account, is_new) = (Account::for_cluster(&cluster)?, !cluster.exists());
        let launcher = Launcher { folder: folder.clone(), cluster, programs, account };
        if is_new {
            launcher.create()?;
        }
        let (server, child) = launcher.take_over_or_start(None)?;
        Ok(Cluster {
            database: Database::private(folder, &server.socket_folder, ROLE),
            _ownership: Some((Keeper::start(launcher, server, child), lock)),
            is_new,
        })
    }
}

/// Postgres cannot start without room for a segment or two of its write-ahead log.
pub(crate) fn is_disk_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| disk.f_bavail * disk.f_frsize < 32 << 20)
}

fn in_folder(folder: &Path) -> impl Fn(io::Error) -> ClusterError {
    move |cause| match cause.kind() {
        io::ErrorKind::StorageFull => ClusterError::DiskFull(folder.to_owned()),
        _ => ClusterError::Folder {
            folder: folder.to_owned(),
            cause: if folder.is_file() { io::ErrorKind::NotADirectory.into() } else { cause },
        },
    }
}
