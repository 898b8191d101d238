//! Those who watch a table.

use std::time::Duration;

use arena_store::{Store, Wakeup};
use serde_json::{Value, json};

use crate::shared::error::Result;
use crate::shared::language::Language;
use crate::shared::live::hub::Topic;
use crate::shared::templates::{Fragments, render_fragments};

const WATCHERS_LISTED: i64 = 20;

pub async fn values(store: &Store, table_id: i64) -> Result<Value> {
    Ok(json!({"audience": store.audience(table_id, WATCHERS_LISTED).await?}))
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AudienceTopic {
    pub table_id: i64,
    pub language: Language,
}

impl Topic for AudienceTopic {
    type State = Fragments;

    /// However many come and go, they are listed anew at most this often.
    const REST: Duration = Duration::from_secs(1);
    /// No wake-up tells of a spectator's new name, or of those whose server has stopped.
    const POLL: Duration = Duration::from_secs(30);

    fn wakeup(self) -> Wakeup {
        Wakeup::Audience(self.table_id)
    }

    async fn load(self, store: &Store) -> Result<Fragments> {
        let values = values(store, self.table_id).await?;
        render_fragments(self.language, &[("audience", "play/table/fragments/audience.html")], &values)
    }
}
