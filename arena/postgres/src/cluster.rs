use std::fs::{DirBuilder, File, TryLockError};
use std::os::unix::fs::DirBuilderExt;
use std::path::{Path, PathBuf};
use std::time::Instant;

use crate::account::Account;
use crate::error::{ClusterError, in_folder};
use crate::launcher::{HANDOVER, Launcher};
use crate::postmaster::{POLL, Postmaster};
use crate::programs::Programs;
use crate::supervisor::Supervisor;

/// A running cluster. If this process started it or took it over, it is started again whenever it dies, and
/// dropping this stops it.
pub struct Cluster {
    data_folder: PathBuf,
    socket_folder: PathBuf,
    /// With the lock on the data folder, which is let go last.
    _ownership: Option<(Supervisor, File)>,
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

    /// As an absolute path.
    pub fn data_folder(&self) -> &Path {
        &self.data_folder
    }

    /// Where to connect, as [`ROLE`](crate::ROLE).
    pub fn socket_folder(&self) -> &Path {
        &self.socket_folder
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
                        data_folder: folder.clone(),
                        socket_folder: server.socket_folder,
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
            data_folder: folder.clone(),
            socket_folder: server.socket_folder.clone(),
            _ownership: Some((Supervisor::start(launcher, server, child), lock)),
            is_new,
        })
    }
}
