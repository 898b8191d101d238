//! Private conversations. Each is read only through one of its two people's own row in `conversations`.

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Bool, Text};
use diesel::upsert::excluded;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde::Serialize;

use super::blocks::has_blocked;
use super::messages::message_text;
use crate::schema::{conversations, messages, users};
use crate::{Result, Store, StoreRefusal, User, Wakeup};

/// A line of an inbox.
#[derive(Clone, Debug, PartialEq, Eq, QueryableByName, Serialize)]
#[diesel(table_name = conversations)]
pub struct Conversation {
    pub other_id: i64,
    #[diesel(sql_type = Text)]
    pub other_name: String,
    pub is_unread: bool,
    #[diesel(embed)]
    pub last: PrivateMessage,
}

#[derive(Clone, Debug, PartialEq, Eq, QueryableByName, Serialize)]
#[diesel(table_name = messages)]
pub struct PrivateMessage {
    pub id: i64,
    /// The reader wrote it.
    #[diesel(sql_type = Bool)]
    pub is_own: bool,
    pub text: String,
    pub created_at: DateTime<Utc>,
}

/// What keeps one person from writing to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum InboxRestriction {
    Deleted,
    Banned,
    /// The writer has blocked the other.
    Blocking,
    Blocked,
}

impl From<InboxRestriction> for StoreRefusal {
    fn from(restriction: InboxRestriction) -> StoreRefusal {
        match restriction {
            InboxRestriction::Deleted => StoreRefusal::AccountGone,
            InboxRestriction::Banned => StoreRefusal::RecipientBanned,
            InboxRestriction::Blocking => StoreRefusal::RecipientBlocked,
            InboxRestriction::Blocked => StoreRefusal::Blocked,
        }
    }
}

const MESSAGE: &str = "messages.id, author_id = own.user_id AS is_own, text, messages.created_at";
/// Of the row `own` of `conversations`: the other person is neither banned nor blocked.
const IS_HEARD: &str = "(NOT (SELECT is_banned FROM users WHERE id = own.other_id)
    AND NOT EXISTS (SELECT FROM blocks WHERE (user_id, blocked_id) = (own.user_id, own.other_id)))";

impl Store {
    pub async fn write_to(&self, author_id: i64, recipient_id: i64, text: &str) -> Result<()> {
        let (text, mut ids) = (message_text(text)?, vec![author_id, recipient_id]);
        ids.sort_unstable();
        let room = format!("private {} {}", ids[0], ids[1]);
        ids.dedup();
        let write = async |connection: &mut AsyncPgConnection| {
            // So a conversation's messages commit in the order of their ids, and none outlives an account.
            let both = users::table.filter(users::id.eq_any(&ids)).filter(users::is_deleted.eq(false));
            let both = both.order(users::id).select(User::as_select()).for_no_key_update();
            let both: Vec<User> = both.load(connection).await?;
            if both.iter().find(|user| user.id == author_id).ok_or(StoreRefusal::AccountGone)?.is_muted {
                return Err(StoreRefusal::Muted.into());
            }
            if let Some(restriction) = restriction(connection, author_id, recipient_id).await? {
                return Err(StoreRefusal::from(restriction).into());
            }
            let message = diesel::insert_into(messages::table).values((
                messages::room.eq(&room),
                messages::author_id.eq(author_id),
                messages::recipient_id.eq(recipient_id),
                messages::text.eq(&text),
            ));
            let id: i64 = message.returning(messages::id).get_result(connection).await?;
            let side = |&user_id: &i64| {
                (
                    conversations::user_id.eq(user_id),
                    conversations::other_id.eq(if user_id == author_id { recipient_id } else { author_id }),
                    conversations::room.eq(room.clone()),
                    conversations::first_id.eq(id),
                    conversations::last_id.eq(id),
                    conversations::is_unread.eq(user_id != author_id),
                )
            };
            let is_unread = conversations::is_unread.or(excluded(conversations::is_unread));
            diesel::insert_into(conversations::table)
                .values(ids.iter().map(side).collect::<Vec<_>>())
                .on_conflict((conversations::user_id, conversations::other_id))
                .do_update()
                .set((conversations::last_id.eq(id), conversations::is_unread.eq(is_unread)))
                .execute(connection)
                .await?;
            Wakeup::send_all(&[Wakeup::Inbox(author_id), Wakeup::Inbox(recipient_id)], connection).await
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, write).await
    }

    pub async fn inbox_restriction(&self, user_id: i64, other_id: i64) -> Result<Option<InboxRestriction>> {
        restriction(&mut *self.connection().await?, user_id, other_id).await
    }

    /// Latest first, from those whose last message is below `before`. None is with someone banned or blocked.
    pub async fn inbox(&self, user_id: i64, before: Option<i64>, limit: i64) -> Result<Vec<Conversation>> {
        self.conversations(user_id, "true", before, limit).await
    }

    /// Those of the inbox that are unread.
    pub async fn unread(&self, user_id: i64, limit: i64) -> Result<Vec<Conversation>> {
        self.conversations(user_id, "is_unread", None, limit).await
    }

    async fn conversations(
        &self,
        user_id: i64,
        only: &'static str,
        before: Option<i64>,
        limit: i64,
    ) -> Result<Vec<Conversation>> {
        let query = diesel::sql_query(format!(
            "SELECT other_id, (SELECT name FROM users WHERE id = other_id) AS other_name, is_unread, {MESSAGE}
            FROM conversations AS own JOIN messages ON (messages.room, messages.id) = (own.room, last_id)
            WHERE own.user_id = $1 AND last_id < $2 AND {only} AND {IS_HEARD} ORDER BY last_id DESC LIMIT $3"
        ));
        let query = query.bind::<BigInt, _>(user_id).bind::<BigInt, _>(before.unwrap_or(i64::MAX));
        Ok(query.bind::<BigInt, _>(limit).load(&mut self.connection().await?).await?)
    }

    /// Latest first, from below `before`, without what someone banned or blocked wrote.
    pub async fn private_messages(
        &self,
        user_id: i64,
        other_id: i64,
        before: Option<i64>,
        limit: i64,
    ) -> Result<Vec<PrivateMessage>> {
        let query = diesel::sql_query(format!(
            "SELECT latest.* FROM conversations AS own, LATERAL (
                SELECT {MESSAGE} FROM messages
                WHERE room = own.room AND id >= first_id AND id < $3 AND (author_id = $1 OR {IS_HEARD})
                ORDER BY id DESC LIMIT $4
            ) AS latest WHERE (own.user_id, other_id) = ($1, $2) ORDER BY id DESC"
        ));
        let query = query.bind::<BigInt, _>(user_id).bind::<BigInt, _>(other_id);
        let query = query.bind::<BigInt, _>(before.unwrap_or(i64::MAX)).bind::<BigInt, _>(limit);
        Ok(query.load(&mut self.connection().await?).await?)
    }

    /// The user has seen the messages up to the id `through`. A later one keeps the conversation unread.
    pub async fn mark_read(&self, user_id: i64, other_id: i64, through: i64) -> Result<()> {
        let own = conversations::table.find((user_id, other_id));
        let seen = own.filter(conversations::is_unread).filter(conversations::last_id.le(through));
        let connection = &mut *self.connection().await?;
        if diesel::update(seen).set(conversations::is_unread.eq(false)).execute(connection).await? > 0 {
            Wakeup::Inbox(user_id).send(connection).await?;
        }
        Ok(())
    }

    /// Takes the messages up to the id `through` from this user. The other person keeps them.
    pub async fn delete_conversation(&self, user_id: i64, other_id: i64, through: i64) -> Result<()> {
        let (own, connection) =
            (conversations::table.find((user_id, other_id)), &mut *self.connection().await?);
        diesel::delete(own.filter(conversations::last_id.le(through))).execute(connection).await?;
        let continued =
            own.filter(conversations::first_id.le(through)).filter(conversations::last_id.gt(through));
        let rest = conversations::first_id.eq(through.saturating_add(1));
        diesel::update(continued).set(rest).execute(connection).await?;
        Wakeup::Inbox(user_id).send(connection).await
    }
}

async fn restriction(
    connection: &mut AsyncPgConnection,
    user_id: i64,
    other_id: i64,
) -> Result<Option<InboxRestriction>> {
    let other = users::table.find(other_id).filter(users::is_deleted.eq(false)).select(users::is_banned);
    Ok(match other.first::<bool>(connection).await.optional()? {
        None => Some(InboxRestriction::Deleted),
        Some(true) => Some(InboxRestriction::Banned),
        Some(false) if has_blocked(connection, &[user_id], other_id).await? => {
            Some(InboxRestriction::Blocking)
        }
        Some(false) => {
            has_blocked(connection, &[other_id], user_id).await?.then_some(InboxRestriction::Blocked)
        }
    })
}

/// Takes all their messages from this user. The other people keep them.
pub(crate) async fn empty(connection: &mut AsyncPgConnection, user_id: i64) -> Result<()> {
    diesel::delete(conversations::table.filter(conversations::user_id.eq(user_id)))
        .execute(connection)
        .await?;
    Ok(())
}

/// Wakes the inboxes that list this user.
pub(crate) async fn wake_correspondents(connection: &mut AsyncPgConnection, user_id: i64) -> Result<()> {
    let listing = conversations::table.filter(conversations::other_id.eq(user_id));
    let ids: Vec<i64> = listing.select(conversations::user_id).load(connection).await?;
    Wakeup::send_all(&ids.into_iter().map(Wakeup::Inbox).collect::<Vec<_>>(), connection).await
}
