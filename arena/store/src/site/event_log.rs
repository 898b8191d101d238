//! What has happened on the site, for its operator.
//!
//! A field of an event's details that is a [`User`](crate::User) or a [`mention`] is read back as its name. The name is
//! stored apart, and goes with the account.

use chrono::{DateTime, Utc};
use diesel::dsl::{max, sql};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Jsonb, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde_json::{Value, json};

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
        let details = sql::<Jsonb>(
            "details || coalesce((SELECT jsonb_object_agg(field, text) FROM event_names WHERE event_id = events.id), '{}')",
        );
        let latest = wanted.order(events::id.desc()).limit(limit);
        Ok(latest
            .select((events::id, events::kind, details, events::created_at))
            .load(&mut connection)
            .await?)
    }

    pub async fn clear_events_from_view(&self) -> Result<()> {
        let mut connection = self.connection().await?;
        let last: Option<i64> = events::table.select(max(events::id)).first(&mut connection).await?;
        let cleared = settings::log_cleared_through.eq(last.unwrap_or(0));
        diesel::update(settings::table).set(cleared).execute(&mut connection).await?;
        Ok(())
    }
}

/// For an event's details: the user's name, or a bot's that begins with theirs and `/`.
pub fn mention(user_id: i64, name: &str) -> Value {
    json!({"id": user_id, "name": name})
}

pub(crate) async fn append(connection: &mut AsyncPgConnection, kind: &str, mut details: Value) -> Result<()> {
    let (mut fields, mut user_ids, mut names) = (Vec::new(), Vec::new(), Vec::new());
    for (field, value) in details.as_object_mut().into_iter().flatten() {
        let Some((id, name)) = value["id"].as_i64().zip(value["name"].as_str()) else { continue };
        let blank = format!("deleted~{id}{}", name.find('/').map_or("", |slash| &name[slash..]));
        fields.push(field.clone());
        user_ids.push(id);
        names.push(name.to_owned());
        *value = blank.into();
    }
    // The lock waits for an account that is being deleted.
    let insert = diesel::sql_query(
        "WITH event AS (INSERT INTO events (kind, details) VALUES ($1, $2) RETURNING id)
        INSERT INTO event_names SELECT event.id, field, user_id, text
        FROM event, unnest($3, $4, $5) AS named (field, user_id, text)
        WHERE EXISTS (SELECT FROM users WHERE id = user_id AND NOT is_deleted FOR KEY SHARE)",
    );
    let insert = insert.bind::<Text, _>(kind).bind::<Jsonb, _>(details).bind::<Array<Text>, _>(fields);
    insert.bind::<Array<BigInt>, _>(user_ids).bind::<Array<Text>, _>(names).execute(connection).await?;
    Ok(())
}
