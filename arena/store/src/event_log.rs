//! What has happened on the site, for its operator.

use chrono::{DateTime, Utc};
use diesel::dsl::max;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde_json::Value;

use crate::schema::{events, settings};
use crate::{Result, Store};

#[derive(Clone, Debug, Queryable)]
pub struct LoggedEvent {
    pub id: i64,
    /// The catalogues word it as `event-KIND`, with the fields of `details`.
    pub kind: String,
    pub details: Value,
    pub created_at: DateTime<Utc>,
}

impl Store {
    /// What it tells of has happened, so a failure here is only a warning.
    pub async fn log_event(&self, kind: &str, details: Value) {
        let logging = async { append(&mut *self.connection().await?, kind, details).await };
        if let Err(error) = logging.await {
            tracing::warn!("cannot log the event {kind}: {error}");
        }
    }

    /// Latest first: those not yet cleared from view, or with `before`, all below that id.
    pub async fn events(&self, before: Option<i64>, limit: i64) -> Result<Vec<LoggedEvent>> {
        let mut connection = self.connection().await?;
        let after = match before {
            Some(_) => 0,
            None => settings::table.select(settings::log_cleared_through).first(&mut connection).await?,
        };
        let wanted =
            events::table.filter(events::id.gt(after)).filter(events::id.lt(before.unwrap_or(i64::MAX)));
        Ok(wanted.order(events::id.desc()).limit(limit).load(&mut connection).await?)
    }

    pub async fn clear_events_from_view(&self) -> Result<()> {
        let mut connection = self.connection().await?;
        let last: Option<i64> = events::table.select(max(events::id)).first(&mut connection).await?;
        let cleared = settings::log_cleared_through.eq(last.unwrap_or(0));
        diesel::update(settings::table).set(cleared).execute(&mut connection).await?;
        Ok(())
    }
}

pub(crate) async fn append(connection: &mut AsyncPgConnection, kind: &str, details: Value) -> Result<()> {
    let row = (events::kind.eq(kind), events::details.eq(details));
    diesel::insert_into(events::table).values(row).execute(connection).await?;
    Ok(())
}
