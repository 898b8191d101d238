//! What the inbox's socket follows.

use arena_store::{Store, Wakeup};
use serde_json::json;

use super::view;
use crate::shared::error::Result;
use crate::shared::language::Language;
use crate::shared::live::hub::Topic;
use crate::shared::templates::{Fragments, render_fragments};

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
        let values = json!({"inbox": view::list(store, self.user_id, None).await?});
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
        let conversation = view::conversation(store, self.user_id, self.other_id, None).await?;
        let fragments = &[
            ("correspondent", "inbox/fragments/correspondent.html"),
            ("conversation", "inbox/fragments/conversation.html"),
        ];
        render_fragments(self.language, fragments, &json!({"conversation": conversation}))
    }
}
