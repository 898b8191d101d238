//! A person's own tables, as they are told of them on other pages.

use arena_store::StoredTable;
use arena_tables::{Occupant, Phase};
use serde_json::{Value, json};

use super::conditions;
use crate::language::Language;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Whereabouts {
    Lobby,
    Table(i64),
    Elsewhere,
}

/// For `part-calls.html`. The lobby has them all; other pages, those at which another person waits.
pub fn values(tables: &[StoredTable], user_id: i64, whereabouts: Whereabouts, language: Language) -> Value {
    let call = |stored: &StoredTable| {
        let table = &stored.table;
        let mut seated = table.chairs().into_iter().flatten().map(|chair| chair.occupant);
        let other = seated.find(|&occupant| occupant != Occupant::Person(user_id));
        let kind = match (table.invited(), other, table.phase()) {
            (Some(invited), ..) if invited == user_id => "challenge",
            (Some(_), ..) => "challenging",
            (None, None, _) if table.is_solo() => "one-screen",
            (None, None, _) => "alone",
            (None, Some(_), _) if table.awaited() == Some(user_id) => "your-turn",
            (None, Some(_), Phase::Playing) => "playing",
            (None, Some(_), _) if table.is_rematch() => "between-games",
            (None, Some(_), _) => "joined",
        };
        let is_urgent = matches!(kind, "challenge" | "your-turn" | "playing" | "joined") && !table.is_solo();
        let name = other.or(table.invited().map(Occupant::Person)).map(|other| stored.name_of(other));
        let is_shown =
            whereabouts == Whereabouts::Lobby || (is_urgent && whereabouts != Whereabouts::Table(stored.id));
        is_shown.then(|| {
            json!({
                "code": stored.code,
                "kind": kind,
                "text": language.say(&format!("call-{kind}"), json!({"name": name})),
                "terms": conditions::table(table, language),
                "is_urgent": is_urgent,
                "is_in_play": table.phase() == Phase::Playing,
                "is_solo": table.is_solo(),
            })
        })
    };
    json!({"calls": tables.iter().filter_map(call).collect::<Vec<_>>()})
}
