//! Running `pg_dump` and `pg_restore`.

use std::fs::File;
use std::io::{Read, Seek};
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use arena_store::Database;

use crate::process_group::ProcessGroup;

const POLL: Duration = Duration::from_millis(20);

pub struct PostgresProgram {
    name: &'static str,
    path: PathBuf,
    pub major_version: u32,
}

/// Ended if it is dropped before it has finished, or if the arena is killed.
pub struct RunningProgram {
    name: &'static str,
    pub child: Child,
    errors: File,
    group: ProcessGroup,
}

impl PostgresProgram {
    /// One of each major version that is installed: the server's own, then later ones, then earlier ones.
    pub fn installed(name: &'static str, server_version: u32) -> Vec<PostgresProgram> {
        let paths = arena_postgres::program_folders().into_iter().map(|folder| folder.join(name));
        let found = paths.filter_map(|path| {
            Some(PostgresProgram { name, major_version: arena_postgres::major_version(&path)?, path })
        });
        let mut found: Vec<_> = found.collect();
        found.sort_by_key(|one| {
            (one.major_version < server_version, one.major_version.abs_diff(server_version))
        });
        found.dedup_by_key(|program| program.major_version);
        found
    }

    pub fn missing(name: &str, major_version: u32) -> anyhow::Error {
        anyhow!(
            "the database is Postgres {major_version}, and no {name} of that version or later is installed. Install it with \
             `sudo apt-get install postgresql-client-{major_version}` or `brew install postgresql@{major_version}`, \
             or set ARENA_PG_BIN to its folder"
        )
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.path);
        command.stdin(Stdio::null()).stdout(Stdio::null());
        // The arena does not read these, so they could only lead to another database.
        for (variable, _) in
            std::env::vars_os().filter(|(variable, _)| variable.as_encoded_bytes().starts_with(b"PG"))
        {
            command.env_remove(variable);
        }
        command
    }

    /// By variables, since other users of a machine can read arguments.
    pub fn command_for(&self, database: &Database) -> Command {
        let mut command = self.command();
        command.envs(database.libpq_variables()).args(["--dbname=postgresql://", "--no-password"]);
        command
    }

    pub fn start(&self, command: &mut Command) -> Result<RunningProgram> {
        let (name, errors) = (self.name, tempfile::tempfile().context("cannot make a temporary file")?);
        let cannot_start = || format!("cannot start {name}");
        let group = ProcessGroup::start().with_context(cannot_start)?;
        let child = command.stderr(errors.try_clone()?).process_group(group.id()).spawn();
        Ok(RunningProgram { name, child: child.with_context(cannot_start)?, errors, group })
    }
}

impl RunningProgram {
    pub async fn finish(mut self) -> Result<()> {
        let status = loop {
            match self.child.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => break status,
                None => tokio::time::sleep(POLL).await,
            }
        };
        let mut words = Vec::new();
        self.errors.rewind()?;
        self.errors.read_to_end(&mut words)?;
        bail!("{} failed ({status}). It said:\n{}", self.name, String::from_utf8_lossy(&words).trim())
    }

    /// An error comes before the end of its output.
    pub fn has_printed_errors(&self) -> bool {
        self.errors.metadata().is_ok_and(|file| file.len() > 0)
    }
}

impl Drop for RunningProgram {
    fn drop(&mut self) {
        self.group.kill();
        let _ = self.child.wait();
    }
}
