use diesel::dsl::{IntervalDsl, now};
use diesel::prelude::*;
use diesel::sql_types::Timestamptz;
use diesel_async::RunQueryDsl;

use crate::schema::{events, messages, tables};
use crate::{Result, Store};

const TALK_DAYS: i32 = 30;
/// Until then, a table's link still says what became of it.
const CLOSED_TABLE_DAYS: i32 = 1;

impl Store {
    /// Deletes old chat, events and closed tables. Games are kept.
    pub async fn forget_the_old(&self) -> Result<()> {
        let ago = |days: i32| now.into_sql::<Timestamptz>() - days.days();
        let connection = &mut *self.connection().await?;
        diesel::delete(messages::table.filter(messages::created_at.lt(ago(TALK_DAYS))))
            .execute(connection)
            .await?;
        diesel::delete(events::table.filter(events::created_at.lt(ago(TALK_DAYS))))
            .execute(connection)
            .await?;
        let closed = tables::table.filter(tables::phase.eq("closed"));
        diesel::delete(closed.filter(tables::changed_at.lt(ago(CLOSED_TABLE_DAYS))))
            .execute(connection)
            .await?;
        Ok(())
    }
}
