//! Files that were sent to the Open page. They are kept for a while, so that their games have addresses.

use diesel::dsl::{IntervalDsl, now};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Integer, Timestamptz};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde_json::Value;

use crate::schema::{opened_files, opened_parts};
use crate::{Error, Result, Store};

pub const OPENED_DAYS: i32 = 7;
/// Past this for all together, the oldest go sooner.
const MOST_BYTES: i64 = 1 << 30;
/// What the smallest counts as, which bounds their number too.
const LEAST_BYTES: usize = 16 << 10;

impl Store {
    /// `code` must follow from the rest. Opening the same again only keeps it longer.
    pub async fn keep_opened(&self, code: &str, summary: &Value, parts: &[&[u8]]) -> Result<()> {
        let size = parts.iter().map(|part| part.len()).sum::<usize>() + summary.to_string().len();
        let keep = async |connection: &mut AsyncPgConnection| {
            let row =
                (opened_files::summary.eq(summary), opened_files::size.eq(size.max(LEAST_BYTES) as i32));
            let insert = diesel::insert_into(opened_files::table).values((opened_files::code.eq(code), row));
            let renewed = (row, opened_files::opened_at.eq(now));
            insert.on_conflict(opened_files::code).do_update().set(renewed).execute(connection).await?;
            let rows = parts.iter().zip(0..).map(|(&bytes, position)| {
                (
                    opened_parts::code.eq(code),
                    opened_parts::position.eq(position),
                    opened_parts::bytes.eq(bytes),
                )
            });
            let insert = diesel::insert_into(opened_parts::table).values(rows.collect::<Vec<_>>());
            Ok::<_, Error>(insert.on_conflict_do_nothing().execute(connection).await?)
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, keep).await?;
        self.delete_old_opened_files().await
    }

    /// `None` if it is no longer kept.
    pub async fn opened_summary(&self, code: &str) -> Result<Option<Value>> {
        let kept = opened_files::opened_at.gt(now.into_sql::<Timestamptz>() - OPENED_DAYS.days());
        let found =
            opened_files::table.find(code.replace('\0', "")).filter(kept).select(opened_files::summary);
        Ok(found.first(&mut self.connection().await?).await.optional()?)
    }

    /// Those at these positions, each with its position.
    pub async fn opened_parts(&self, code: &str, positions: &[i32]) -> Result<Vec<(i32, Vec<u8>)>> {
        let wanted = opened_parts::code.eq(code).and(opened_parts::position.eq_any(positions));
        let parts = opened_parts::table.filter(wanted).select((opened_parts::position, opened_parts::bytes));
        Ok(parts.load(&mut self.connection().await?).await?)
    }

    pub(crate) async fn delete_old_opened_files(&self) -> Result<()> {
        let forget = diesel::sql_query(
            "DELETE FROM opened_files WHERE opened_at <= greatest(now() - $1 * interval '1 day', (
                SELECT max(opened_at) FROM (
                    SELECT opened_at, sum(size) OVER (ORDER BY opened_at DESC) AS total FROM opened_files
                ) AS newer WHERE total > $2
            ))",
        );
        let forget = forget.bind::<Integer, _>(OPENED_DAYS).bind::<BigInt, _>(MOST_BYTES);
        self.execute(forget).await
    }
}
