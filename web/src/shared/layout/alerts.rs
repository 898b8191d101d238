//! A person's own tables, as they are told of them on other pages.

use arena_store::{Store, StoredTable, Wakeup};
use arena_tables::{Occupant, TablePhase};
use serde_json::{Value, json};

use crate::shared::error::Result;
use crate::shared::game::conditions;
use crate::shared::language::Language;
use crate::shared::live::hub::Topic;
use crate::shared::templates::{Fragments, render_fragments};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CurrentPage {
    Lobby,
    Table(i64),
    Elsewhere,
}

/// The lobby has them all; other pages, those at which another person waits.
pub fn values(tables: &[StoredTable], user_id: i64, page: CurrentPage, language: Language) -> Value {
    let alert = |stored: &StoredTable| {
        let table = &stored.table;
        let mut seated = table.seats().into_iter().flatten().map(|taken| taken.occupant);
        let other = seated.find(|&occupant| occupant != Occupant::Person(user_id));
        let kind = match (table.invited(), other, table.phase()) {
            (Some(invited), ..) if invited == user_id => "challenge",
            (Some(_), ..) => "challenging",
            (None, None, _) if table.is_solo() => "one-screen",
            (None, None, _) => "alone",
            (None, Some(_), _) if table.awaited() == Some(user_id) => "your-turn",
            (None, Some(_), TablePhase::Playing) => "playing",
            (None, Some(_), _) if table.is_rematch() => "between-games",
            (None, Some(_), _) => "joined",
        };
        let is_urgent = matches!(kind, "challenge" | "your-turn" | "playing" | "joined") && !table.is_solo();
        let name = other.or(table.invited().map(Occupant::Person)).map(|other| stored.name_of(other));
        let is_shown = page == CurrentPage::Lobby || (is_urgent && page != CurrentPage::Table(stored.id));
        is_shown.then(|| {
            json!({
                "code": stored.code,
                "kind": kind,
                "text": language.say(&format!("alert-{kind}"), json!({"name": name})),
                "terms": conditions::table(table, language),
                "is_urgent": is_urgent,
                "is_in_play": table.phase() == TablePhase::Playing,
                "is_solo": table.is_solo(),
            })
        })
    };
    json!({"alerts": tables.iter().filter_map(alert).collect::<Vec<_>>()})
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct AlertsTopic {
    pub user_id: i64,
    pub page: CurrentPage,
    pub language: Language,
}

impl Topic for AlertsTopic {
    type State = Fragments;

    fn wakeup(self) -> Wakeup {
        Wakeup::Person(self.user_id)
    }

    async fn load(self, store: &Store) -> Result<Fragments> {
        let values = values(&store.tables_of(self.user_id).await?, self.user_id, self.page, self.language);
        render_fragments(self.language, &[("calls", "shared/fragments/alerts.html")], &values)
    }
}
