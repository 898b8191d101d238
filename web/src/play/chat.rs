//! The lines of chat that one page shows.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use arena_store::{ChatMessage, ChatRoom, Store, Wakeup};
use arena_tables::Table;
use futures_util::stream::LocalBoxStream;
use serde_json::{Value, json};

use crate::shared::error::Result;
use crate::shared::live::hub::{Feed, Hub, StateSource, Topic};

const CHAT_LINES: usize = 100;

pub struct Chat {
    room: Feed<Vec<ChatMessage>>,
    blocked: Option<Feed<HashSet<i64>>>,
    /// The ids of the lines that the page has, once it has been told.
    sent: Option<BTreeSet<i64>>,
    sent_blocked: Arc<HashSet<i64>>,
}

impl Chat {
    pub async fn open(hub: &Arc<Hub>, user_id: Option<i64>, room: ChatRoom) -> Result<Chat> {
        let blocked = match user_id {
            Some(user_id) => Some(hub.subscribe(BlockedBy(user_id)).await?),
            None => None,
        };
        Ok(Chat { room: hub.subscribe(room).await?, blocked, sent: None, sent_blocked: Arc::default() })
    }

    pub fn changes(&self) -> impl Iterator<Item = LocalBoxStream<'static, ()>> {
        self.blocked.iter().map(Feed::changes).chain([self.room.changes()])
    }

    /// The ids of all the lines to show, the lines that the page lacks, and whom the reader has blocked if that is new.
    pub fn next_update(&mut self, user_id: Option<i64>, table: Option<&Table>) -> Option<Value> {
        let blocked = self.blocked.as_mut().map(Feed::latest).unwrap_or_default();
        let only = table.zip(user_id).and_then(|(table, user_id)| table.heard_by(user_id));
        let is_shown = |line: &&ChatMessage| {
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

impl Topic for ChatRoom {
    type State = Vec<ChatMessage>;

    fn wakeup(self) -> Wakeup {
        Wakeup::Chat(self)
    }

    async fn load(self, store: &Store) -> Result<Vec<ChatMessage>> {
        Ok(store.messages(self, CHAT_LINES as i64).await?)
    }
}

/// The users whom this one has blocked.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct BlockedBy(i64);

impl Topic for BlockedBy {
    type State = HashSet<i64>;

    fn wakeup(self) -> Wakeup {
        Wakeup::Person(self.0)
    }

    async fn load(self, store: &Store) -> Result<HashSet<i64>> {
        Ok(store.blocked(self.0).await?.into_iter().map(|user| user.id).collect())
    }
}
