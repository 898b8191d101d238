//! What the operator tells everyone.

use arena_store::{SiteSettings, Store, Wakeup};
use serde_json::{Value, json};

use crate::shared::error::Result;
use crate::shared::language::Language;
use crate::shared::live::hub::Topic;
use crate::shared::templates::{Fragments, render_fragments};

pub fn values(settings: &SiteSettings) -> Value {
    json!({"notices": {"announcement": settings.announcement, "is_closed": !settings.takes_new_games}})
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct NoticesTopic {
    pub language: Language,
}

impl Topic for NoticesTopic {
    type State = Fragments;

    fn wakeup(self) -> Wakeup {
        Wakeup::Settings
    }

    async fn load(self, store: &Store) -> Result<Fragments> {
        let values = values(&store.settings().await?);
        render_fragments(self.language, &[("notices", "shared/fragments/notices.html")], &values)
    }
}
