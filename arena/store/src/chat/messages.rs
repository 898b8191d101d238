//! Messages to the lobby or to a table, and what any message may hold.

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use crate::schema::{messages, users};
use crate::{ChatRoom, Result, Store, StoreRefusal, Wakeup};

const MAX_MESSAGE_CHARS: usize = 400;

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

pub(super) fn message_text(text: &str) -> Result<String> {
    Ok(Some(one_line(text)?).filter(|text| !text.is_empty()).ok_or(StoreRefusal::EmptyMessage)?)
}

/// The text with its line breaks and control characters as spaces, if it is not too long.
pub(crate) fn one_line(text: &str) -> Result<String> {
    let words: Vec<_> = text.split(char::is_control).map(str::trim).filter(|part| !part.is_empty()).collect();
    let line = words.join(" ");
    if line.chars().count() > MAX_MESSAGE_CHARS {
        return Err(StoreRefusal::LongMessage { most: MAX_MESSAGE_CHARS }.into());
    }
    Ok(line)
}
