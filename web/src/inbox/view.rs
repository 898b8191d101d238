//! A person's private conversations, for their page and its socket.

use arena_store::{Store, Wakeup};
use serde_json::{Value, json};

use crate::shared::error::Result;
use crate::shared::language::Language;
use crate::shared::live::hub::Topic;
use crate::shared::paging::{PAGE, last_before_more};
use crate::shared::templates::{Fragments, render_fragments};

pub async fn list(store: &Store, user_id: i64, before: Option<i64>) -> Result<Value> {
    let mut rows = store.inbox(user_id, before, PAGE + 1).await?;
    let next = last_before_more(&mut rows).map(|oldest| format!("/inbox?before={}", oldest.last.id));
    Ok(json!({"rows": rows, "next": next}))
}

pub async fn conversation(store: &Store, user_id: i64, other_id: i64, before: Option<i64>) -> Result<Value> {
    let mut messages = store.private_messages(user_id, other_id, before, PAGE + 1).await?;
    let earlier = last_before_more(&mut messages).map(|oldest| format!("?before={}", oldest.id));
    let last_id = messages.first().map(|latest| latest.id);
    messages.reverse();
    Ok(json!({
        "other": store.user_with_id(other_id).await?,
        "is_with_self": user_id == other_id,
        "barrier": store.inbox_restriction(user_id, other_id).await?,
        "messages": messages,
        "earlier": earlier,
        "last_id": last_id,
    }))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct InboxTopic {
    pub user_id: i64,
    pub language: Language,
}

impl Topic for InboxTopic {
    type State = Fragments;

    fn wakeup(self) -> Wakeup {
        Wakeup::Inbox(self.user_id)
    }

    async fn load(self, store: &Store) -> Result<Fragments> {
        let values = json!({"inbox": list(store, self.user_id, None).await?});
        render_fragments(self.language, &[("inbox", "inbox/fragments/list.html")], &values)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct ConversationTopic {
    pub user_id: i64,
    pub other_id: i64,
    pub language: Language,
}

impl Topic for ConversationTopic {
    type State = Fragments;

    fn wakeup(self) -> Wakeup {
        Wakeup::Inbox(self.user_id)
    }

    async fn load(self, store: &Store) -> Result<Fragments> {
        let conversation = conversation(store, self.user_id, self.other_id, None).await?;
        let fragments = &[
            ("correspondent", "inbox/fragments/correspondent.html"),
            ("conversation", "inbox/fragments/conversation.html"),
        ];
        render_fragments(self.language, fragments, &json!({"conversation": conversation}))
    }
}
