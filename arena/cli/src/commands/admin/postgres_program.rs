//! Running `pg_dump` and `pg_restore`.

use std::io::{Read, Seek};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use arena_store::Database;
use arena_store::cluster;

const POLL: Duration = Duration::from_millis(20);

pub struct PostgresProgram {
    name: &'static str,
    pub command: Command,
}

/// Ended if it is dropped before it has finished.
struct Running(Child);

impl PostgresProgram {
    /// Of the server's major version if that is installed, and else of the nearest later one.
    pub fn for_server(name: &'static str, major_version: u32) -> Result<PostgresProgram> {
        let installed = cluster::program_folders().into_iter().map(|folder| folder.join(name));
        let installed = installed.filter_map(|path| cluster::major_version(&path).map(|major| (path, major)));
        let nearest = installed.filter(|&(_, major)| major >= major_version).min_by_key(|&(_, major)| major);
        let (path, _) = nearest.with_context(|| {
            format!(
                "the database is Postgres {major_version}, and no {name} of that version or later is installed. Install it with \
                 `sudo apt-get install postgresql-client-{major_version}` or `brew install postgresql@{major_version}`, \
                 or set ARENA_PG_BIN to its folder"
            )
        })?;
        let mut command = Command::new(path);
        command.stdin(Stdio::null()).stdout(Stdio::null());
        // The arena does not read these, so they could only lead to another database.
        for (variable, _) in
            std::env::vars_os().filter(|(variable, _)| variable.as_encoded_bytes().starts_with(b"PG"))
        {
            command.env_remove(variable);
        }
        Ok(PostgresProgram { name, command })
    }

    /// By variables, since other users of a machine can read arguments.
    pub fn connected_to(mut self, database: &Database) -> PostgresProgram {
        self.command.envs(database.libpq_variables()).args(["--dbname=postgresql://", "--no-password"]);
        self
    }

    pub async fn run(mut self) -> Result<()> {
        let (name, mut said) = (self.name, tempfile::tempfile().context("cannot make a temporary file")?);
        let child = self.command.stderr(said.try_clone()?).spawn();
        let mut running = Running(child.with_context(|| format!("cannot start {name}"))?);
        let status = loop {
            match running.0.try_wait()? {
                Some(status) if status.success() => return Ok(()),
                Some(status) => break status,
                None => tokio::time::sleep(POLL).await,
            }
        };
        let mut words = Vec::new();
        said.rewind()?;
        said.read_to_end(&mut words)?;
        bail!("{name} failed ({status}). It said:\n{}", String::from_utf8_lossy(&words).trim())
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}
