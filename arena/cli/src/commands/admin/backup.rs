//! A backup is an archive in `pg_dump`'s custom format: one snapshot of every table, which a `pg_restore` as new
//! as that `pg_dump` turns into SQL for the same Postgres or any later one.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, bail, ensure};
use arena_postgres::Cluster;
use arena_store::{Database, DatabaseInfo, Restoration};
use clap::Args;
use serde_json::json;

use super::postgres_program::PostgresProgram;
use crate::files::{self, PartialFile};
use crate::flags::AdminFlags;
use crate::{output, runtime};

const MAGIC: &[u8; 5] = b"PGDMP";

#[derive(Args)]
pub struct Backup {
    /// A new file, which only its owner will be able to read
    #[arg(value_name = "FILE")]
    backup: PathBuf,
    #[command(flatten)]
    flags: AdminFlags,
}

#[derive(Args)]
pub struct Restore {
    /// What `arena admin backup` wrote
    #[arg(value_name = "FILE")]
    backup: PathBuf,
    #[command(flatten)]
    flags: AdminFlags,
}

impl Backup {
    pub fn run(self) -> Result<()> {
        let (path, data) = (std::path::absolute(&self.backup)?, &self.flags.data);
        let (shown, folder) = (self.backup.display(), path.parent().unwrap_or(&path));
        ensure!(path.symlink_metadata().is_err(), "{shown} exists, and is left as it is; name a new file");
        if let Some(cluster) =
            data.cluster_path()?.filter(|cluster| matches!(cluster.try_exists(), Ok(false)))
        {
            bail!(
                "there is no arena in {}; give --data or DATABASE_URL",
                cluster.parent().unwrap_or(&cluster).display()
            );
        }
        let bytes = runtime::block_on(async {
            let stop = runtime::stop_signal()?;
            let cannot_write = || format!("cannot write to {}", folder.display());
            files::delete_abandoned(&path);
            let partial = PartialFile::beside(&path, 0o600).with_context(cannot_write)?;
            let (database, _cluster) = data.database(Cluster::join_or_start)?;
            unless_stopped(stop, dump(&database, &partial.file)).await.context("no backup was made")?;
            partial.file.sync_all().with_context(cannot_write)?;
            let bytes = partial.file.metadata()?.len();
            partial.keep_as_new(&path).with_context(cannot_write)?;
            File::open(folder).and_then(|folder| folder.sync_all()).with_context(cannot_write)?;
            Ok(bytes)
        })?;
        if self.flags.json {
            return output::json(&json!({"file": path, "bytes": bytes}));
        }
        output::line(format_args!("Wrote {shown}, {bytes} bytes"))
    }
}

async fn dump(database: &Database, file: &File) -> Result<()> {
    let DatabaseInfo { major_version, is_an_arena } = DatabaseInfo::of(database).await?;
    ensure!(is_an_arena, "the database holds no arena; check DATABASE_URL or --data");
    let mut installed = PostgresProgram::installed("pg_dump", major_version).into_iter();
    let pg_dump = installed.find(|program| program.major_version >= major_version);
    let pg_dump = pg_dump.ok_or_else(|| PostgresProgram::missing("pg_dump", major_version))?;
    let mut command = pg_dump.command_for(database);
    // The unlogged tables say who is connected now.
    command.args(["--format=custom", "--no-unlogged-table-data"]).stdout(file.try_clone()?);
    pg_dump.start(&mut command)?.finish().await?;
    reader_of(file, major_version).await.map(drop).context("it could not be restored here")
}

impl Restore {
    pub fn run(self) -> Result<()> {
        let data = &self.flags.data;
        let backup = open(&self.backup).with_context(|| format!("cannot read {}", self.backup.display()))?;
        runtime::block_on(async {
            let stop = runtime::stop_signal()?;
            let (database, cluster) = data.database(Cluster::join_or_start)?;
            let restored = unless_stopped(stop, fill(&database, &backup)).await;
            if restored.is_err() && cluster.as_ref().is_some_and(Cluster::is_new) {
                drop(cluster);
                // If this fails, the cluster is empty, and takes another try.
                let _ = data.cluster_path()?.map(fs::remove_dir_all);
            }
            restored.context("nothing was restored")?.commit().await.context("the restore was not confirmed")
        })?;
        let folder =
            data.cluster_path()?.map(|_| anyhow::Ok(std::path::absolute(data.path()?)?)).transpose()?;
        match folder {
            _ if self.flags.json => output::json(&json!({"file": self.backup, "data": folder})),
            Some(folder) => output::line(format_args!("Restored into {}", folder.display())),
            None => output::line("Restored into the database at DATABASE_URL"),
        }
    }
}

fn open(path: &Path) -> Result<File> {
    let (mut file, mut start) = (File::open(path)?, Vec::new());
    (&mut file).take(MAGIC.len() as u64).read_to_end(&mut start)?;
    ensure!(
        start == MAGIC,
        "it is not a file that `arena admin backup` wrote; if it was packed since, unpack it"
    );
    Ok(file)
}

async fn fill(database: &Database, backup: &File) -> Result<Restoration> {
    let restoration = Restoration::begin(database).await?;
    let pg_restore = reader_of(backup, restoration.major_version).await?;
    let mut command = reading(&pg_restore, backup)?;
    command.args(["--file=-", "--no-owner", "--no-privileges", "--no-comments", "--no-tablespaces"]);
    let mut running = pg_restore.start(command.stdout(Stdio::piped()))?;
    let ran = restoration.run(running.child.stdout.take().context("pg_restore has no output")?).await;
    // If the script broke off, pg_restore knows why.
    if ran.is_ok() || running.has_printed_errors() {
        running.finish().await?;
    }
    Ok(ran.and(Ok(restoration))?)
}

/// A `pg_restore` that finds an arena in the file. Each reads only the files of its own `pg_dump`, and earlier ones.
async fn reader_of(backup: &File, server_version: u32) -> Result<PostgresProgram> {
    let mut failure = PostgresProgram::missing("pg_restore", server_version);
    for program in PostgresProgram::installed("pg_restore", server_version) {
        let mut check = reading(&program, backup)?;
        check.args(["--list", "--strict-names", "--table=pools", "--table=games"]);
        match program.start(&mut check)?.finish().await {
            Ok(()) => return Ok(program),
            Err(errors) => {
                failure = errors.context(
                    "the file is damaged, is not an arena's, or needs a later pg_restore, as new as the pg_dump that made it",
                )
            }
        }
    }
    Err(failure)
}

fn reading(pg_restore: &PostgresProgram, backup: &File) -> Result<Command> {
    let (mut command, mut input) = (pg_restore.command(), backup.try_clone()?);
    input.rewind()?;
    command.stdin(input);
    Ok(command)
}

async fn unless_stopped<T>(
    stop: impl Future<Output = ()>,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    tokio::select! {
        () = stop => bail!("it was interrupted"),
        done = work => done,
    }
}
