//! What the operator sets for the whole site.

use std::ops::RangeInclusive;

use arena_tables::Millis;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use crate::chat::messages::one_line;
use crate::schema::settings;
use crate::{Result, SignUp, Store, StoreRefusal, Wakeup};

const CONNECTION_LIMITS: RangeInclusive<i32> = 1..=1_000_000;
const GRACE_SECONDS: RangeInclusive<i32> = 1..=3600;
const RETENTION_DAYS: RangeInclusive<i32> = 1..=36_500;

#[derive(Clone, Debug, PartialEq, Eq, Queryable, Selectable, Serialize)]
#[diesel(table_name = settings)]
pub struct SiteSettings {
    #[diesel(deserialize_as = String)]
    pub sign_up: SignUp,
    pub takes_new_games: bool,
    pub connection_limit: i32,
    pub grace_seconds: i32,
    /// Shown on every page, unless it is empty.
    pub announcement: String,
    /// How long chat and the event log are kept.
    pub talk_days: i32,
    pub bot_log_days: i32,
}

impl SiteSettings {
    pub fn grace(&self) -> Millis {
        1000 * Millis::from(self.grace_seconds)
    }
}

impl Store {
    pub async fn settings(&self) -> Result<SiteSettings> {
        let row = settings::table.find(true).select(SiteSettings::as_select());
        Ok(row.get_result(&mut self.connection().await?).await?)
    }

    pub async fn set_access(&self, sign_up: SignUp, connection_limit: i32, grace_seconds: i32) -> Result<()> {
        let values = (
            settings::sign_up.eq(sign_up.name()),
            settings::connection_limit.eq(within(CONNECTION_LIMITS, connection_limit)?),
            settings::grace_seconds.eq(within(GRACE_SECONDS, grace_seconds)?),
        );
        let mut connection = self.connection().await?;
        diesel::update(settings::table).set(values).execute(&mut connection).await?;
        Wakeup::Settings.send(&mut connection).await
    }

    pub async fn set_retention(&self, talk_days: i32, bot_log_days: i32) -> Result<()> {
        let values = (
            settings::talk_days.eq(within(RETENTION_DAYS, talk_days)?),
            settings::bot_log_days.eq(within(RETENTION_DAYS, bot_log_days)?),
        );
        self.execute(diesel::update(settings::table).set(values)).await
    }

    /// Games in play go on either way.
    pub async fn set_takes_new_games(&self, takes: bool) -> Result<()> {
        let mut connection = self.connection().await?;
        diesel::update(settings::table)
            .set(settings::takes_new_games.eq(takes))
            .execute(&mut connection)
            .await?;
        Wakeup::Settings.send(&mut connection).await
    }

    /// Blank text withdraws the announcement. Returns the text as it is stored.
    pub async fn announce(&self, text: &str) -> Result<String> {
        let (text, mut connection) = (one_line(text)?, self.connection().await?);
        diesel::update(settings::table)
            .set(settings::announcement.eq(&text))
            .execute(&mut connection)
            .await?;
        Wakeup::Settings.send(&mut connection).await.and(Ok(text))
    }
}

fn within(range: RangeInclusive<i32>, value: i32) -> Result<i32> {
    let refusal = StoreRefusal::OutOfRange { value, least: *range.start(), most: *range.end() };
    if range.contains(&value) { Ok(value) } else { Err(refusal.into()) }
}
