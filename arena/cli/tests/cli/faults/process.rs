//! A server or a worker, with all that it prints in a file.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Command, ExitStatus};

use rustix::process::Signal;

use crate::support::{Running, until};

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

    /// The arena keeps to ten seconds after SIGTERM by a timer of its own, at which it exits with 1.
    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        until(|| self.exit_status().is_some());
        self.exit_status().unwrap()
    }

    /// For one that has been sent SIGTERM.
    #[track_caller]
    pub fn exits_in_time(&mut self) {
        assert!(self.wait().success(), "{}", self.said());
    }

    #[track_caller]
    pub fn stop(&mut self) {
        self.running.signal(Signal::TERM);
        self.exits_in_time();
    }

    #[track_caller]
    pub fn until_it_says(&self, words: &str) {
        until(|| self.said().contains(words));
    }
}
