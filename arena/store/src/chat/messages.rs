//! Messages to the lobby or to a table.

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::text::message_text;
use crate::schema::{messages, users};
use crate::{ChatRoom, Result, Store, StoreRefusal, Wakeup};

#[derive(Clone, Debug, PartialEq, Eq, Queryable, Serialize)]
pub struct ChatMessage {
    pub id: i64,
    pub author_id: i64,
    pub author: String,
    pub text: String,
    pub created_at: DateTime<Utc>,
}

impl Store {
    pub async fn say(&self, author_id: i64, room: ChatRoom, text: &str) -> Result<()> {
        let text = message_text(text)?;
        let connection = &mut *self.connection().await?;
        if users::table.find(author_id).select(users::is_muted).first(connection).await? {
            return Err(StoreRefusal::Muted.into());
        }
        let row =
            (messages::room.eq(room.name()), messages::author_id.eq(author_id), messages::text.eq(text));
        diesel::insert_into(messages::table).values(row).execute(connection).await?;
        Wakeup::Chat(room).send(connection).await
    }

    /// The room's latest messages, oldest first, without those of banned users.
    pub async fn messages(&self, room: ChatRoom, limit: i64) -> Result<Vec<ChatMessage>> {
        let columns = (messages::id, messages::author_id, users::name, messages::text, messages::created_at);
        let said = messages::table
            .inner_join(users::table.on(users::id.eq(messages::author_id)))
            .filter(messages::room.eq(room.name()))
            .filter(users::is_banned.eq(false));
        let mut latest: Vec<ChatMessage> = said
            .order(messages::id.desc())
            .limit(limit)
            .select(columns)
            .load(&mut self.connection().await?)
            .await?;
        latest.reverse();
        Ok(latest)
    }
}
