//! Where the server-side commands find Postgres.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use arena_store::Database;
use arena_store::cluster::{Cluster, ClusterError};
use clap::Args;

#[derive(Args)]
pub struct DataFolder {
    /// The folder of the private Postgres cluster, unless DATABASE_URL is set [default: the platform's data folder]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
}

impl DataFolder {
    pub fn path(&self) -> Result<PathBuf> {
        let default = || directories::BaseDirs::new().map(|folders| folders.data_dir().join("arena"));
        self.data
            .clone()
            .or_else(default)
            .context("this user has no home folder; choose one for the data with --data")
    }

    /// DATABASE_URL's database, or else the private cluster, which runs for as long as it is held.
    pub fn database(
        &self,
        open: fn(&Path) -> Result<Cluster, ClusterError>,
    ) -> Result<(Database, Option<Cluster>)> {
        if let Some(database) = from_environment()? {
            return Ok((database, None));
        }
        let cluster = open(&self.path()?)?;
        Ok((cluster.database(), Some(cluster)))
    }
}

pub fn from_environment() -> Result<Option<Database>> {
    let url = std::env::var("DATABASE_URL").ok().filter(|url| !url.trim().is_empty());
    Ok(url.map(|url| Database::from_url(&url)).transpose()?)
}
