//! The running Postgres server, as its `postmaster.pid` describes it.

use std::io::ErrorKind;
use std::os::unix::net::UnixStream;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};

pub(crate) const PID_FILE: &str = "postmaster.pid";
pub(crate) const SOCKET_FILE: &str = ".s.PGSQL.5432";
pub(crate) const POLL: Duration = Duration::from_millis(20);
const FAST_STOP: Duration = Duration::from_millis(2500);
const IMMEDIATE_STOP: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Postmaster {
    pid: Pid,
    pub socket_folder: PathBuf,
    pub is_ready: bool,
}

impl Postmaster {
    /// The cluster's server, if its socket answers: after a crash, the file alone proves nothing.
    pub fn running_in(cluster: &Path) -> Option<Postmaster> {
        let text = std::fs::read_to_string(cluster.join(PID_FILE)).ok()?;
        let [pid, data_folder, _, _, socket_folder, _, _, status] = text.lines().collect::<Vec<_>>()[..]
        else {
            return None;
        };
        // The server may know its own folder by another name than we do.
        let socket_folder = if socket_folder == data_folder { cluster } else { Path::new(socket_folder) };
        UnixStream::connect(socket_folder.join(SOCKET_FILE)).ok()?;
        let pid = Pid::from_raw(pid.parse().ok().filter(|&pid| pid > 0)?)?;
        Some(Postmaster { pid, socket_folder: socket_folder.to_owned(), is_ready: status.trim() == "ready" })
    }

    /// Only if that is certain: being out of open files says nothing of the server.
    pub fn is_gone(&self) -> bool {
        UnixStream::connect(self.socket_folder.join(SOCKET_FILE))
            .is_err_and(|error| matches!(error.kind(), ErrorKind::NotFound | ErrorKind::ConnectionRefused))
    }

    /// A fast shutdown: open transactions are rolled back, and the rest is written out. If that takes too long, an
    /// immediate one, which the next start makes good from the write-ahead log. Says whether it has stopped.
    pub fn stop(&self, cluster: &Path) -> bool {
        [(Signal::INT, FAST_STOP), (Signal::QUIT, IMMEDIATE_STOP)].into_iter().any(|(signal, timeout)| {
            let (began, is_running) = (Instant::now(), || cluster.join(PID_FILE).exists());
            if kill_process(self.pid, signal).is_err() {
                return true;
            }
            while is_running() && began.elapsed() < timeout {
                std::thread::sleep(POLL);
            }
            !is_running()
        })
    }

    pub fn remove_socket_folder(&self, cluster: &Path) {
        if self.socket_folder != cluster {
            let _ = std::fs::remove_dir(&self.socket_folder);
        }
    }
}
