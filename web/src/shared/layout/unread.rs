//! The mark beside the link to the inbox.

use arena_store::{Store, Wakeup};
use serde_json::{Value, json};

use crate::shared::error::Result;
use crate::shared::language::Language;
use crate::shared::live::hub::Topic;
use crate::shared::templates::{Fragments, render_fragments};

const MOST_COUNTED: usize = 99;

pub async fn values(store: &Store, user_id: i64) -> Result<Value> {
    let unread = store.unread(user_id, MOST_COUNTED as i64 + 1).await?;
    let count =
        if unread.len() > MOST_COUNTED { format!("{MOST_COUNTED}+") } else { unread.len().to_string() };
    let mark = unread
        .first()
        .map(|latest| json!({"count": count, "name": latest.other_name, "last_id": latest.last.id}));
    Ok(mark.into())
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct UnreadTopic {
    pub user_id: i64,
    pub language: Language,
}

impl Topic for UnreadTopic {
    type State = Fragments;

    fn wakeup(self) -> Wakeup {
        Wakeup::Inbox(self.user_id)
    }

    async fn load(self, store: &Store) -> Result<Fragments> {
        let values = json!({"unread": values(store, self.user_id).await?});
        render_fragments(self.language, &[("unread", "shared/fragments/unread.html")], &values)
    }
}
