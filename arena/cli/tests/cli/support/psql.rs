//! SQL on a test's own database: reading its state, and holding work back until the test is ready for it.

use std::ffi::OsString;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::Duration;

use arena_postgres::{Cluster, program_folders};

use crate::support::{succeeded, until};

/// Postgres's own of this name, if it has one.
pub fn program(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        program_folders().into_iter().find(|folder| folder.join("initdb").exists()).unwrap()
    });
    Some(FOLDER.join(name)).filter(|path| path.exists()).unwrap_or(name.into())
}

/// Where the database is, as libpq's variables.
pub struct Psql(Vec<(&'static str, OsString)>);

/// A transaction that stays open, with its locks, until this is dropped.
pub struct Lock(Child);

impl Psql {
    pub fn at(socket_folder: &Path, port: u16) -> Psql {
        let place = [("PGHOST", socket_folder.into()), ("PGPORT", port.to_string().into())];
        Psql([place, [("PGUSER", "arena".into()), ("PGDATABASE", "postgres".into())]].concat())
    }

    /// The private cluster of a server that runs on this folder.
    pub fn of_server(data_folder: &Path) -> Psql {
        Psql::at(Cluster::join_or_start(data_folder).unwrap().socket_folder(), 5432)
    }

    /// None of the caller's variables may lead it to another database.
    fn command(&self) -> Command {
        let mut command = Command::new(program("psql"));
        command.env_clear().envs(self.0.clone()).arg("-XAtq").stdin(Stdio::null());
        command
    }

    pub fn succeeds(&self, statement: &str) -> bool {
        self.command().args(["-c", statement]).output().unwrap().status.success()
    }

    /// A line for each row, with `|` between its values.
    #[track_caller]
    pub fn sql(&self, statement: &str) -> String {
        succeeded(self.command().args(["-c", statement]).output().unwrap())
    }

    #[track_caller]
    pub fn until(&self, query: &str, answer: &str) {
        until(|| {
            let is_reached = self.sql(query) == answer;
            // Each look starts two processes.
            std::thread::sleep(Duration::from_millis(if is_reached { 0 } else { 150 }));
            is_reached
        });
    }

    /// Returns once the statement has its locks.
    pub fn lock(&self, statement: &str) -> Lock {
        let mut command = self.command();
        command.args(["-v", "ON_ERROR_STOP=1"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        writeln!(child.stdin.as_mut().unwrap(), "BEGIN; {statement}; SELECT 'locked';").unwrap();
        let mut lines = BufReader::new(child.stdout.as_mut().unwrap()).lines();
        assert!(lines.any(|line| line.unwrap() == "locked"), "{statement}");
        Lock(child)
    }

    /// Workers then play what they claim, and wait to store it.
    pub fn lock_tournaments(&self) -> Lock {
        self.lock("SELECT FROM tournaments FOR NO KEY UPDATE")
    }

    pub fn until_waiting_for_locks(&self, sessions: usize) {
        self.until(&format!("SELECT count(*) >= {sessions} {WAITING_FOR_LOCKS}"), "t");
    }

    /// Games that are queued from now on cannot be claimed until they are released.
    pub fn hold_new_games(&self) {
        self.sql("ALTER TABLE queue ALTER leased_until SET DEFAULT 'infinity'");
    }

    /// The held games whose `number` meets the condition.
    pub fn release_games(&self, condition: &str) {
        self.sql(&format!(
            "UPDATE queue SET leased_until = 'epoch' WHERE {HELD} AND {condition}; {WAKE_WORKERS}"
        ));
    }

    /// Releases games, as they are queued, until so many are stored.
    pub fn play_until(&self, stored: u32) {
        until(|| {
            self.release_games(&format!("number <= {stored}"));
            self.sql("SELECT count(*) FROM games") == stored.to_string()
        });
    }

    /// The games that this queues stay held, such as those that would rate a bot that it pushes.
    pub fn holding_games(&self, work: impl FnOnce()) {
        self.hold_new_games();
        work();
        self.sql("ALTER TABLE queue ALTER leased_until SET DEFAULT 'epoch'");
    }

    pub fn stop_holding_games(&self) {
        self.sql("ALTER TABLE queue ALTER leased_until SET DEFAULT 'epoch'");
        self.release_games("true");
    }

    /// As if their ten seconds had passed.
    pub fn expire_leases(&self) {
        self.sql("UPDATE queue SET leased_until = 'epoch' WHERE lease IS NOT NULL");
    }
}

pub const WAITING_FOR_LOCKS: &str = "FROM pg_stat_activity WHERE wait_event_type = 'Lock'";
pub const HELD: &str = "leased_until = 'infinity' AND NOT is_set_aside";
/// It only saves them the wait for their next look.
pub const WAKE_WORKERS: &str = r#"NOTIFY arena, '["Queue"]'"#;

impl Drop for Lock {
    /// Waiting closes its input first.
    fn drop(&mut self) {
        let _ = self.0.wait();
    }
}
