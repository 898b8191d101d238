//! Starts the private Postgres again whenever it has died, and stops it at the end.

use std::process::Child;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::launcher::Launcher;
use crate::postmaster::Postmaster;

const LOOK_INTERVAL: Duration = Duration::from_millis(500);
const RETRY_PAUSE: Duration = Duration::from_secs(2);
const WARNING_INTERVAL: Duration = Duration::from_secs(60);

/// Dropping it stops Postgres.
pub(crate) struct Supervisor(Option<(Sender<()>, JoinHandle<()>)>);

impl Supervisor {
    /// There is no child if the server was taken over.
    pub fn start(launcher: Launcher, mut server: Postmaster, mut child: Option<Child>) -> Supervisor {
        let (is_wanted, wanted) = mpsc::channel();
        let supervise = move || {
            let (mut last_warning, mut pause) = (None::<(String, Instant)>, LOOK_INTERVAL);
            while wanted.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if !has_ended(&server, &mut child) {
                    continue;
                }
                if pause == LOOK_INTERVAL {
                    tracing::warn!("the private Postgres has stopped, and is started again");
                }
                pause = RETRY_PAUSE;
                match launcher.take_over_or_start(Some(&server)).map_err(|error| error.to_string()) {
                    Ok(started) => {
                        ((server, child), pause) = (started, LOOK_INTERVAL);
                        if last_warning.take().is_some() {
                            tracing::warn!("can start Postgres again");
                        }
                    }
                    Err(cause) => {
                        last_warning.take_if(|(last, at)| *last != cause || at.elapsed() > WARNING_INTERVAL);
                        if last_warning.is_none() {
                            tracing::warn!("cannot start Postgres: {cause}");
                            last_warning = Some((cause, Instant::now()));
                        }
                    }
                }
            }
            if has_ended(&server, &mut child) || server.stop(&launcher.cluster) {
                let _ = child.as_mut().map(Child::wait);
                server.remove_socket_folder(&launcher.cluster);
            }
        };
        Supervisor(Some((is_wanted, std::thread::spawn(supervise))))
    }
}

fn has_ended(server: &Postmaster, child: &mut Option<Child>) -> bool {
    child.as_mut().map_or_else(|| server.is_gone(), |child| !matches!(child.try_wait(), Ok(None)))
}

impl Drop for Supervisor {
    fn drop(&mut self) {
        if let Some((is_wanted, thread)) = self.0.take() {
            drop(is_wanted);
            let _ = thread.join();
        }
    }
}
