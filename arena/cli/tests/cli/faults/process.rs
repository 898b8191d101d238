//! A server or a worker, with all that it prints in a file.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use rustix::process::Signal;

use crate::support::{Running, until};

const STOP_LIMIT: Duration = Duration::from_secs(10);

pub struct Process {
    pub running: Running,
    log: PathBuf,
}

impl Process {
    pub fn spawn(mut command: Command, log: PathBuf) -> Process {
        let file = File::create(&log).unwrap();
        Process {
            running: Running(command.stdout(file.try_clone().unwrap()).stderr(file).spawn().unwrap()),
            log,
        }
    }

    pub fn said(&self) -> String {
        fs::read_to_string(&self.log).unwrap()
    }

    /// A server's, once it serves.
    pub fn address(&self) -> Option<String> {
        Some(self.said().split_once("Arena is running at http://")?.1.split_once('\n')?.0.to_owned())
    }

    pub fn is_ready(&self) -> bool {
        self.address().is_some() || self.said().contains("Playing queued games")
    }

    pub fn exit_status(&mut self) -> Option<ExitStatus> {
        self.running.0.try_wait().unwrap()
    }

    #[track_caller]
    pub fn once_ready(mut self) -> Process {
        until(|| self.is_ready() || self.exit_status().is_some());
        assert!(self.is_ready(), "{}", self.said());
        self
    }

    /// Sends SIGTERM, and holds it to the promised ten seconds.
    #[track_caller]
    pub fn stop(&mut self) -> (ExitStatus, Duration) {
        let began = Instant::now();
        self.running.signal(Signal::TERM);
        while self.exit_status().is_none() && began.elapsed() < STOP_LIMIT {
            std::thread::sleep(Duration::from_millis(10));
        }
        (self.exit_status().expect("it exits within 10 s of SIGTERM"), began.elapsed())
    }
}
