//! The live fragments around every page.

use arena_store::{SiteSettings, Store, StoredTable, Wakeup};
use arena_tables::{Occupant, TablePhase};
use serde_json::{Value, json};

use super::error::Result;
use super::game::conditions;
use super::language::Language;
use super::live::hub::Topic;
use super::templates::{Fragments, render_fragments};

const MOST_UNREAD: usize = 99;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum CurrentPage {
    Lobby,
    Table(i64),
    Elsewhere,
}

/// A person's own tables, as they are told of them on other pages. The lobby has them all; other pages,
/// those at which another person waits.
pub fn alerts(tables: &[StoredTable], user_id: i64, page: CurrentPage, language: Language) -> Value {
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
        let values = alerts(&store.tables_of(self.user_id).await?, self.user_id, self.page, self.language);
        render_fragments(self.language, &[("calls", "shared/fragments/alerts.html")], &values)
    }
}

/// What the operator tells everyone.
pub fn notices(settings: &SiteSettings) -> Value {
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
        let values = notices(&store.settings().await?);
        render_fragments(self.language, &[("notices", "shared/fragments/notices.html")], &values)
    }
}

/// The mark beside the link to the inbox.
pub async fn unread(store: &Store, user_id: i64) -> Result<Value> {
    let unread = store.unread(user_id, MOST_UNREAD as i64 + 1).await?;
    let count = if unread.len() > MOST_UNREAD { format!("{MOST_UNREAD}+") } else { unread.len().to_string() };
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
        let values = json!({"unread": unread(store, self.user_id).await?});
        render_fragments(self.language, &[("unread", "shared/fragments/unread.html")], &values)
    }
}
