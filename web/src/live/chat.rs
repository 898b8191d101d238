//! The lines of chat that one page shows.

use std::collections::{BTreeSet, HashSet};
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
    room: Feed<Room>,
    blocked: Option<Feed<BlockedBy>>,
    /// The ids of the lines that the page has, once it has been told.
    sent: Option<BTreeSet<i64>>,
    sent_blocked: Arc<HashSet<i64>>,
}

impl Chat {
    pub async fn open(caller: &Caller, room: Room) -> Result<Chat> {
        let blocked = match caller.user_id() {
            Some(user_id) => Some(Feed::of(&caller.site, BlockedBy(user_id)).await?),
            None => None,
        };
        Ok(Chat {
            room: Feed::of(&caller.site, room).await?,
            blocked,
            sent: None,
            sent_blocked: Arc::default(),
        })
    }

    pub fn changes(&self) -> impl Iterator<Item = LocalBoxStream<'static, ()>> {
        self.blocked.iter().map(Feed::changes).chain([self.room.changes()])
    }

    /// The ids of all the lines to show, the lines that the page lacks, and whom the reader has blocked if that is new.
    pub fn news(&mut self, caller: &Caller, table: Option<&Table>) -> Option<Value> {
        let blocked = self.blocked.as_mut().map(Feed::latest).unwrap_or_default();
        let only = table.zip(caller.user_id()).and_then(|(table, user_id)| table.heard_by(user_id));
        let is_shown = |line: &&Message| {
            let is_heard = only.as_ref().is_none_or(|players| players.contains(&line.author_id));
            is_heard && !blocked.contains(&line.author_id)
        };
        let room = self.room.latest();
        let mut lines: Vec<_> = room.iter().filter(is_shown).collect();
        let mut ids: BTreeSet<_> = lines.iter().map(|line| line.id).collect();
        if only.is_some() {
            // Lines that the players cannot see must not push theirs out.
            ids.extend(self.sent.iter().flatten());
            ids = ids.into_iter().rev().take(CHAT_LINES).collect();
        }
        let has_new_blocks = self.sent.is_none() || self.sent_blocked != blocked;
        if !has_new_blocks && self.sent.as_ref() == Some(&ids) {
            return None;
        }
        lines.retain(|line| {
            ids.contains(&line.id) && self.sent.as_ref().is_none_or(|sent| !sent.contains(&line.id))
        });
        (self.sent, self.sent_blocked) = (Some(ids), blocked);
        Some(
            json!({"ids": self.sent, "lines": lines, "blocked": has_new_blocks.then_some(&*self.sent_blocked)}),
        )
    }
}
