//! Filling an empty database from the SQL that `pg_restore` prints.
//!
//! `pg_restore` could connect by itself, but then it would have to be of the server's own version, and would go on
//! to commit after the arena was killed. Here one session of ours has both the lock and the transaction, so they end
//! together, and with this process.

use std::io::{BufReader, Cursor, Read};
use std::pin::pin;

use futures_util::SinkExt;
use tokio::sync::mpsc;
use tokio_postgres::Client;

use super::connect::{SESSION_SETUP, causes};
use super::migrations;
use super::restore_script::{self, Piece};
use crate::{Database, Error, Result};

/// Without it, Postgres would finish a long statement for a client that is gone. Some systems cannot check.
const CHECK_FOR_CLIENT: &str = "SET client_connection_check_interval = '1s'";

/// No arena can start on the database while this is held. Nothing is kept unless it is committed.
pub struct Restoration {
    /// Of the Postgres server.
    pub major_version: u32,
    client: Client,
    /// The names of those that the server has.
    settings: Vec<String>,
}

impl Restoration {
    pub async fn begin(database: &Database) -> Result<Restoration> {
        let opened = database.open(async |client| Ok(client)).await;
        let (client, driver) = opened.map_err(|failure| failure.error)?;
        tokio::spawn(driver);
        let _ = client.batch_execute(CHECK_FOR_CLIENT).await;
        client.batch_execute(&[SESSION_SETUP, migrations::LOCK].join("; ")).await.map_err(failed)?;
        let facts = "SELECT EXISTS (SELECT FROM pg_tables WHERE schemaname = current_schema()), \
            current_setting('server_version_num')::integer / 10000, ARRAY(SELECT name FROM pg_settings)";
        let facts = client.query_one(facts, &[]).await.map_err(failed)?;
        if facts.get(0) {
            let advice = "restore into a new --data folder, or an empty database at DATABASE_URL";
            return Err(Error::Invalid(format!("the database has tables already; {advice}")));
        }
        client.batch_execute("BEGIN").await.map_err(failed)?;
        Ok(Restoration {
            major_version: facts.get::<_, i32>(1).cast_unsigned(),
            settings: facts.get(2),
            client,
        })
    }

    /// Runs the script, and gives the planner its statistics, which a backup does not hold.
    pub async fn run(&self, script: impl Read + Send + 'static) -> Result<()> {
        let ((sender, mut pieces), settings) = (mpsc::channel(4), self.settings.clone());
        let reading = tokio::task::spawn_blocking(move || {
            restore_script::read(BufReader::new(script), &settings, |piece| {
                sender.blocking_send(piece).is_ok()
            })
        });
        while let Some(piece) = pieces.recv().await {
            match piece {
                Piece::Statements(sql) => self.client.batch_execute(&sql).await.map_err(failed)?,
                Piece::Copy(statement, mut rows) => {
                    let mut table = pin!(self.client.copy_in(&statement).await.map_err(failed)?);
                    while let Some(bytes) = rows.recv().await {
                        table.send(Cursor::new(bytes)).await.map_err(failed)?;
                    }
                    table.finish().await.map_err(failed)?;
                }
            }
        }
        reading.await.map_err(Error::internal)?.map_err(Error::internal)?;
        self.client.batch_execute("ANALYZE").await.map_err(failed)
    }

    pub async fn commit(self) -> Result<()> {
        self.client.batch_execute("COMMIT").await.map_err(failed)
    }
}

fn failed(error: tokio_postgres::Error) -> Error {
    Error::Internal(format!("Postgres said: {}", causes(&error)))
}
