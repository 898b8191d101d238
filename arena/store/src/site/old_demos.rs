//! Deleting the demo's old tournaments, of which there is no end. What they added to the ratings stays.

use arena_tournaments::house;
use diesel::dsl::sql;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::RunQueryDsl;

use crate::schema::{tournaments, users};
use crate::{Result, Store};

/// Of those that have ended.
const KEPT: i64 = 20;

impl Store {
    pub(super) async fn delete_old_demos(&self) -> Result<()> {
        let connection = &mut *self.connection().await?;
        let ended = tournaments::table
            .inner_join(users::table)
            .filter(users::name_key.eq(house::OWNER))
            .filter(tournaments::is_placement.eq(false))
            .filter(tournaments::finished_at.is_not_null());
        let old = ended.select(tournaments::id).order(tournaments::id.desc()).offset(KEPT);
        let old: Vec<i64> = old.load(connection).await?;
        // The schema alone says what belongs to a tournament.
        let parts = diesel::select(sql::<(Text, Text)>(
            "conrelid::regclass::text, quote_ident(attname)
            FROM pg_constraint JOIN pg_attribute ON (attrelid, attnum) = (conrelid, conkey[1])
            WHERE confrelid = 'tournaments'::regclass AND conrelid <> confrelid AND confdeltype = 'a' ORDER BY 1, 2",
        ));
        let parts = parts.load::<(String, String)>(connection).await?.into_iter().enumerate();
        let parts = parts.map(|(index, (table, column))| {
            format!("part_{index} AS (DELETE FROM {table} WHERE {column} = $1)")
        });
        let statement =
            format!("WITH {} DELETE FROM tournaments WHERE id = $1", parts.collect::<Vec<_>>().join(", "));
        for id in old {
            diesel::sql_query(&statement).bind::<BigInt, _>(id).execute(connection).await?;
        }
        Ok(())
    }
}
