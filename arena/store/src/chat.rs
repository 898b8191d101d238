//! Messages to the lobby or to a table, and blocking.

use chrono::{DateTime, Utc};
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::{Deserialize, Serialize};

use crate::schema::{blocks, messages, users};
use crate::{Refusal, Result, Store, User, Wakeup};

const MAX_MESSAGE_CHARS: usize = 400;
const MAX_BLOCKS: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Room {
    Lobby,
    Table(i64),
}

impl Room {
    fn name(self) -> String {
        match self {
            Room::Lobby => "lobby".into(),
            Room::Table(id) => format!("table {id}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Queryable, Serialize)]
pub struct Message {
    pub id: i64,
    pub author_id: i64,
    pub author: String,
    pub text: String,
    pub created_at: DateTime<Utc>,
}

impl Store {
    pub async fn say(&self, author_id: i64, room: Room, text: &str) -> Result<()> {
        let text = message_text(text)?;
        let connection = &mut *self.connection().await?;
        if users::table.find(author_id).select(users::is_muted).first(connection).await? {
            return Err(Refusal::Muted.into());
        }
        let row =
            (messages::room.eq(room.name()), messages::author_id.eq(author_id), messages::text.eq(text));
        diesel::insert_into(messages::table).values(row).execute(connection).await?;
        Wakeup::Chat(room).send(connection).await
    }

    /// The room's latest messages, oldest first, without those of banned users.
    pub async fn messages(&self, room: Room, limit: i64) -> Result<Vec<Message>> {
        let columns = (messages::id, messages::author_id, users::name, messages::text, messages::created_at);
        let said = messages::table
            .inner_join(users::table.on(users::id.eq(messages::author_id)))
            .filter(messages::room.eq(room.name()))
            .filter(users::is_banned.eq(false));
        let mut latest: Vec<Message> = said
            .order(messages::id.desc())
            .limit(limit)
            .select(columns)
            .load(&mut self.connection().await?)
            .await?;
        latest.reverse();
        Ok(latest)
    }

    pub async fn set_blocked(&self, user: &User, other: &User, is_blocked: bool) -> Result<()> {
        if is_blocked {
            self.turn_down_challenges(user, other).await?;
        }
        let connection = &mut *self.connection().await?;
        let own = blocks::table.filter(blocks::user_id.eq(user.id));
        if !is_blocked {
            diesel::delete(own.filter(blocks::blocked_id.eq(other.id))).execute(connection).await?;
        } else if user.id == other.id {
            return Err(Refusal::SelfBlock.into());
        } else if own.count().get_result::<i64>(connection).await? >= MAX_BLOCKS {
            return Err(Refusal::TooManyBlocks { most: MAX_BLOCKS }.into());
        } else {
            let row = (blocks::user_id.eq(user.id), blocks::blocked_id.eq(other.id));
            diesel::insert_into(blocks::table)
                .values(row)
                .on_conflict_do_nothing()
                .execute(connection)
                .await?;
        }
        let wakeups = [Wakeup::Person(user.id), Wakeup::Inbox(user.id), Wakeup::Inbox(other.id)];
        Wakeup::send_all(&wakeups, connection).await
    }

    /// Those whom this user has blocked.
    pub async fn blocked(&self, user_id: i64) -> Result<Vec<User>> {
        let ids = blocks::table.filter(blocks::user_id.eq(user_id)).select(blocks::blocked_id);
        let blocked = users::table.filter(users::id.eq_any(ids)).order(users::name_key);
        Ok(blocked.select(User::as_select()).load(&mut self.connection().await?).await?)
    }
}

/// Refuses if one of `others` has blocked the user.
pub(crate) async fn refuse_if_blocked(
    connection: &mut AsyncPgConnection,
    user_id: i64,
    others: &[i64],
) -> Result<()> {
    if has_blocked(connection, others, user_id).await? { Err(Refusal::Blocked.into()) } else { Ok(()) }
}

/// Whether any of `blockers` has.
pub(crate) async fn has_blocked(
    connection: &mut AsyncPgConnection,
    blockers: &[i64],
    blocked_id: i64,
) -> Result<bool> {
    let block =
        blocks::table.filter(blocks::user_id.eq_any(blockers)).filter(blocks::blocked_id.eq(blocked_id));
    Ok(diesel::select(exists(block)).get_result(connection).await?)
}

pub(crate) fn message_text(text: &str) -> Result<String> {
    Ok(Some(one_line(text)?).filter(|text| !text.is_empty()).ok_or(Refusal::EmptyMessage)?)
}

/// The text with its line breaks and control characters as spaces, if it is not too long.
pub(crate) fn one_line(text: &str) -> Result<String> {
    let words: Vec<_> = text.split(char::is_control).map(str::trim).filter(|part| !part.is_empty()).collect();
    let line = words.join(" ");
    if line.chars().count() > MAX_MESSAGE_CHARS {
        return Err(Refusal::LongMessage { most: MAX_MESSAGE_CHARS }.into());
    }
    Ok(line)
}
