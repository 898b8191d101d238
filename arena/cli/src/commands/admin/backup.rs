//! A backup is an archive in `pg_dump`'s custom format: one snapshot of every table, which any later Postgres reads.

use std::fs::{self, File};
use std::io::{Read, Seek};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use arena_store::Database;
use arena_store::cluster::Cluster;
use arena_store::upkeep::Inspection;
use clap::Args;
use serde_json::json;

use super::Common;
use super::postgres_program::PostgresProgram;
use crate::{output, runtime};

const MAGIC: &[u8; 5] = b"PGDMP";

#[derive(Args)]
pub struct Backup {
    /// A new file, which only its owner will be able to read
    #[arg(value_name = "FILE")]
    backup: PathBuf,
    #[command(flatten)]
    common: Common,
}

#[derive(Args)]
pub struct Restore {
    /// What `arena admin backup` wrote
    #[arg(value_name = "FILE")]
    backup: PathBuf,
    #[command(flatten)]
    common: Common,
}

impl Backup {
    pub fn run(self) -> Result<()> {
        let (path, data) = (std::path::absolute(&self.backup)?, &self.common.data);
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
            let partial = tempfile::Builder::new().prefix(".arena-backup-").tempfile_in(folder);
            let partial = partial.with_context(cannot_write)?;
            let (database, _cluster) = data.database(Cluster::join_or_start)?;
            unless(stop, dump(&database, partial.as_file())).await.context("no backup was made")?;
            partial.as_file().sync_all().with_context(cannot_write)?;
            let whole = partial.persist_noclobber(&path).with_context(cannot_write)?;
            File::open(folder).and_then(|folder| folder.sync_all()).with_context(cannot_write)?;
            Ok(whole.metadata()?.len())
        })?;
        Ok(if self.common.json {
            output::json(&json!({"file": path, "bytes": bytes}))
        } else {
            output::line(format_args!("Wrote {shown}, {bytes} bytes"))
        }?)
    }
}

async fn dump(database: &Database, file: &File) -> Result<()> {
    let Inspection { major_version, is_an_arena, .. } = Inspection::of(database).await?;
    ensure!(is_an_arena, "the database holds no arena; check DATABASE_URL or --data");
    let mut program = PostgresProgram::for_server("pg_dump", major_version)?.connected_to(database);
    // The unlogged tables say who is connected now.
    program.command.args(["--format=custom", "--no-unlogged-table-data"]).stdout(file.try_clone()?);
    program.run().await
}

impl Restore {
    pub fn run(self) -> Result<()> {
        let data = &self.common.data;
        let backup = open(&self.backup).with_context(|| format!("cannot read {}", self.backup.display()))?;
        runtime::block_on(async {
            let stop = runtime::stop_signal()?;
            let (database, cluster) = data.database(Cluster::join_or_start)?;
            let restored = unless(stop, fill(&database, &backup)).await;
            if restored.is_err() && cluster.as_ref().is_some_and(Cluster::is_new) {
                drop(cluster);
                // If this fails, the cluster is empty, and takes another try.
                let _ = data.cluster_path()?.map(fs::remove_dir_all);
            }
            if let Err(error) = restored.context("nothing was restored")?.analyze().await {
                tracing::warn!("the statistics are left for Postgres to gather later: {error}");
            }
            Ok(())
        })?;
        let folder =
            data.cluster_path()?.map(|_| anyhow::Ok(std::path::absolute(data.path()?)?)).transpose()?;
        Ok(match folder {
            _ if self.common.json => output::json(&json!({"file": self.backup, "data": folder})),
            Some(folder) => output::line(format_args!("Restored into {}", folder.display())),
            None => output::line("Restored into the database at DATABASE_URL"),
        }?)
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

async fn fill(database: &Database, backup: &File) -> Result<Inspection> {
    let target = Inspection::exclusive(database).await?;
    ensure!(
        !target.has_tables,
        "the database has tables already; restore into a new --data folder, or an empty database at DATABASE_URL"
    );
    let pg_restore = || {
        let (mut program, mut input) =
            (PostgresProgram::for_server("pg_restore", target.major_version)?, backup.try_clone()?);
        input.rewind()?;
        program.command.stdin(input);
        anyhow::Ok(program)
    };
    let mut check = pg_restore()?;
    check.command.args(["--list", "--strict-names", "--table=pools", "--table=games"]);
    check.run().await.context("the file is damaged, is not an arena's, or is from a later Postgres")?;
    let mut restore = pg_restore()?.connected_to(database);
    restore.command.args([
        "--single-transaction",
        "--no-owner",
        "--no-privileges",
        "--no-comments",
        "--no-tablespaces",
    ]);
    restore.run().await.and(Ok(target))
}

async fn unless<T>(stop: impl Future<Output = ()>, work: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::select! {
        () = stop => bail!("it was interrupted"),
        done = work => done,
    }
}
