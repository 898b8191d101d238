//! A Postgres that the arena does not own, as DATABASE_URL would name.

use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, geteuid, kill_process};
use tempfile::TempDir;

use crate::support::psql::{Psql, program};
use crate::support::{succeeded, until};

const NOBODY: u32 = 65534;

pub struct Postgres {
    folder: TempDir,
    process: Option<Child>,
    /// If it listens on loopback as well as on its socket.
    pub port: Option<u16>,
    /// For the next start, each as `name=value`.
    pub settings: Vec<String>,
}

impl Postgres {
    /// It is not running yet, and has no tables. Its user is `arena`, who needs no password.
    pub fn create() -> Postgres {
        let postgres = Postgres::without_files();
        let words = "--no-sync --username=arena --auth=trust --encoding=UTF8 --locale=C data";
        succeeded(postgres.command("initdb").args(words.split(' ')).output().unwrap());
        postgres
    }

    /// Likewise, but with the arena's tables if there is a template to copy.
    pub fn from_template() -> Postgres {
        let postgres = Postgres::without_files();
        arena_test_data::copy_template(&postgres.path("copy"));
        if fs::rename(postgres.path("copy/postgres"), postgres.path("data")).is_err() {
            return Postgres::create();
        }
        fs::write(postgres.path("data/pg_hba.conf"), "local all all trust\n").unwrap();
        postgres.give_away();
        postgres
    }

    fn without_files() -> Postgres {
        // A socket's path must be short.
        let folder = TempDir::new_in("/tmp").unwrap();
        let postgres = Postgres { folder, process: None, port: None, settings: Vec::new() };
        postgres.give_away();
        postgres
    }

    /// Postgres does not run as root.
    fn give_away(&self) {
        if geteuid().is_root() {
            succeeded(
                Command::new("chown")
                    .args(["-R", &format!("{NOBODY}:{NOBODY}")])
                    .arg(self.path(""))
                    .output()
                    .unwrap(),
            );
        }
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn socket(&self) -> PathBuf {
        self.path(&format!(".s.PGSQL.{}", self.port.unwrap_or(5432)))
    }

    /// In its folder, as its user. None of the caller's variables may lead it to another database.
    pub fn command(&self, name: &str) -> Command {
        let mut command = Command::new(program(name));
        command.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).env("HOME", self.path(""));
        command.env("LC_ALL", "C").current_dir(self.path("")).stdin(Stdio::null());
        if geteuid().is_root() {
            command.uid(NOBODY).gid(NOBODY);
        }
        command
    }

    pub fn start(&mut self) {
        until(|| {
            // After a kill, it refuses to start until the last of the old processes has gone.
            if self.process.as_mut().is_none_or(|process| process.try_wait().unwrap().is_some()) {
                self.process = Some(self.spawn());
            }
            self.psql().succeeds("SELECT")
        });
    }

    fn spawn(&self) -> Child {
        let (mut command, port) = (self.command("postgres"), self.port.unwrap_or(5432).to_string());
        let host = if self.port.is_some() { "127.0.0.1" } else { "" };
        // Without fsync, which matters only if the whole machine fails.
        command.args(["-F", "-D", "data", "-N", "300", "-h", host, "-p", &port, "-k"]).arg(self.path(""));
        command.args(self.settings.iter().flat_map(|setting| ["-c", setting]));
        command.stderr(File::create(self.path("log")).unwrap()).spawn().unwrap()
    }

    /// INT is a fast shutdown, QUIT an immediate one.
    pub fn stop(&mut self, signal: Signal) {
        if let Some(mut process) = self.process.take() {
            kill_process(Pid::from_child(&process), signal).unwrap();
            process.wait().unwrap();
        }
    }

    pub fn psql(&self) -> Psql {
        Psql::at(self.folder.path(), self.port.unwrap_or(5432))
    }
}

impl Drop for Postgres {
    fn drop(&mut self) {
        self.stop(Signal::QUIT);
    }
}
