//! The lists of tables and of people online.

use arena_referee::Seat;
use arena_store::{Activity, Person, Store, StoredTable};
use arena_tables::Phase;
use serde_json::{Value, json};

use super::{conditions, people};
use crate::error::Result;
use crate::language::Language;

const TABLES_LISTED: i64 = 50;
const PEOPLE_LISTED: i64 = 100;

/// For `part-tables.html` and `part-online.html`.
pub async fn values(store: &Store, language: Language) -> Result<Value> {
    let (tables, table_count) = store.open_tables(true, 0, TABLES_LISTED).await?;
    let online = store.online(PEOPLE_LISTED).await?;
    Ok(json!({
        "tables": table_rows(&tables, language),
        "table_count": table_count,
        "online": online.people.iter().map(person_row).collect::<Vec<_>>(),
        "online_count": online.count,
    }))
}

pub fn table_rows(tables: &[StoredTable], language: Language) -> Vec<Value> {
    let row = |stored: &StoredTable| {
        let (table, settings) = (&stored.table, stored.table.settings());
        let state = match (table.phase(), table.invited()) {
            (Phase::Playing, _) => "playing",
            (_, Some(_)) => "challenge",
            _ if table.has_free_seat() => "open",
            _ => "full",
        };
        json!({
            "code": stored.code,
            "variant": conditions::variant(settings.variant, language),
            "terms": conditions::terms(table, language),
            "is_public": settings.is_public,
            "seats": Seat::BOTH.map(|seat| table.meant_for(seat).map(|occupant| people::player(stored, occupant))),
            "is_host_away": state == "open" && table.is_anyone_away(),
            "state": state,
        })
    };
    tables.iter().map(row).collect()
}

fn person_row((person, activity): &(Person, Activity)) -> Value {
    json!({"id": person.user.id, "name": person.user.name, "activity": activity, "records": people::records(person)})
}
