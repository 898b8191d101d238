//! Starts the private Postgres again whenever it has died, and stops it at the end.

use std::process::Child;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use super::launcher::Launcher;
use super::postmaster::Postmaster;
use crate::Complaints;

const LOOK_INTERVAL: Duration = Duration::from_millis(500);
const RETRY_PAUSE: Duration = Duration::from_secs(2);

/// Dropping it stops Postgres.
pub(super) struct Keeper(Option<(Sender<()>, JoinHandle<()>)>);

impl Keeper {
    /// There is no child if the server was taken over.
    pub fn start(launcher: Launcher, mut server: Postmaster, mut child: Option<Child>) -> Keeper {
        let (is_wanted, wanted) = mpsc::channel();
        let keep = move || {
            let (mut complaints, mut pause) = (Complaints::about("start Postgres"), LOOK_INTERVAL);
            while wanted.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                if !has_ended(&server, &mut child) {
                    continue;
                }
                if pause == LOOK_INTERVAL {
                    tracing::warn!("the private Postgres has stopped, and is started again");
                }
                pause = RETRY_PAUSE;
                if let Some(started) = complaints.note(launcher.take_over_or_start(Some(&server))) {
                    ((server, child), pause) = (started, LOOK_INTERVAL);
                }
            }
            if has_ended(&server, &mut child) || server.stop(&launcher.cluster) {
                let _ = child.as_mut().map(Child::wait);
                server.clear_away(&launcher.cluster);
            }
        };
        Keeper(Some((is_wanted, std::thread::spawn(keep))))
    }
}

fn has_ended(server: &Postmaster, child: &mut Option<Child>) -> bool {
    child.as_mut().map_or_else(|| server.is_gone(), |child| !matches!(child.try_wait(), Ok(None)))
}

impl Drop for Keeper {
    fn drop(&mut self) {
        if let Some((is_wanted, thread)) = self.0.take() {
            drop(is_wanted);
            let _ = thread.join();
        }
    }
}
