//! The lines of chat that one page shows.

use std::collections::BTreeSet;
use std::sync::Arc;

use arena_store::{Message, Room};
use arena_tables::Table;
use futures_util::stream::LocalBoxStream;
use serde_json::{Value, json};

use super::commands::Caller;
use super::hub::Feed;
use super::topics::{BlockedBy, CHAT_LINES};
use crate::error::Result;

pub struct Chat {
    rooms: Vec<Feed<Room>>,
    blocked: Option<Feed<BlockedBy>>,
    /// The ids of the lines that the page has, once it has been told.
    sent: Option<BTreeSet<i64>>,
}

impl Chat {
    pub async fn open(caller: &Caller) -> Result<Chat> {
        let mut chat =
            Chat { rooms: vec![Feed::of(&caller.site, caller.room()).await?], blocked: None, sent: None };
        if let Some(user_id) = caller.user_id() {
            chat.rooms.push(Feed::of(&caller.site, Room::Person(user_id)).await?);
            chat.blocked = Some(Feed::of(&caller.site, BlockedBy(user_id)).await?);
        }
        Ok(chat)
    }

    pub fn changes(&self) -> impl Iterator<Item = LocalBoxStream<'static, ()>> {
        self.rooms.iter().map(Feed::changes).chain(self.blocked.iter().map(Feed::changes))
    }

    /// The ids of all the lines to show, and the lines that the page lacks.
    pub fn news(&mut self, caller: &Caller, table: Option<&Table>) -> Option<Value> {
        let blocked = self.blocked.as_mut().map(Feed::latest).unwrap_or_default();
        let only = table.zip(caller.user_id()).and_then(|(table, user_id)| table.heard_by(user_id));
        let is_shown = |line: &&Message| {
            // Old private messages would bury a table's own talk.
            let is_stale = table.is_some()
                && line.recipient.is_some()
                && line.created_at.timestamp_millis() < caller.tab;
            let is_heard = only.as_ref().is_none_or(|players| players.contains(&line.author_id));
            is_heard && !is_stale && !blocked.contains(&line.author_id)
        };
        let rooms: Vec<Arc<_>> = self.rooms.iter_mut().map(Feed::latest).collect();
        let mut lines: Vec<_> = rooms.iter().flat_map(|room| room.iter()).filter(is_shown).collect();
        let mut ids: BTreeSet<_> = lines.iter().map(|line| line.id).collect();
        if only.is_some() {
            // Lines that the players cannot see must not push theirs out.
            ids.extend(self.sent.iter().flatten());
            ids = ids.into_iter().rev().take(CHAT_LINES).collect();
        }
        if self.sent.as_ref() == Some(&ids) {
            return None;
        }
        lines.retain(|line| {
            ids.contains(&line.id) && self.sent.as_ref().is_none_or(|sent| !sent.contains(&line.id))
        });
        lines.sort_by_key(|line| line.id);
        self.sent = Some(ids);
        Some(json!({"ids": self.sent, "lines": lines}))
    }
}
