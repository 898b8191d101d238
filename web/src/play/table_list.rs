//! Open tables and those who sit at them, as lists show them.

use actix_web::web;
use arena_referee::Seat;
use arena_store::{StoredTable, TablePlayer};
use arena_tables::{Occupant, TablePhase};
use serde_json::{Value, json};

use crate::ratings::people::record;
use crate::shared::error::Result;
use crate::shared::game::conditions;
use crate::shared::language::Language;
use crate::shared::page::Page;
use crate::shared::paging::{PAGE, Skip, last_before_more};

pub async fn list(page: Page, query: web::Query<Skip>) -> Result {
    let (mut tables, _) = page.store().open_tables(true, query.skip.into(), PAGE + 1).await?;
    let next = last_before_more(&mut tables).map(|_| format!("?{}", query.next()));
    page.render("play/table-list.html", json!({"tables": table_rows(&tables, page.language), "next": next}))
}

pub fn table_rows(tables: &[StoredTable], language: Language) -> Vec<Value> {
    let row = |stored: &StoredTable| {
        let (table, settings) = (&stored.table, stored.table.settings());
        let state = match (table.phase(), table.invited()) {
            (TablePhase::Playing, _) => "playing",
            (_, Some(_)) => "challenge",
            _ if table.has_free_seat() => "open",
            _ => "full",
        };
        json!({
            "code": stored.code,
            "variant": conditions::variant(settings.variant, language),
            "terms": conditions::terms(table, language),
            "is_public": settings.is_public,
            "seats": Seat::BOTH.map(|seat| table.meant_for(seat).map(|occupant| player(stored, occupant))),
            "is_host_away": state == "open" && table.is_anyone_away(),
            "state": state,
        })
    };
    tables.iter().map(row).collect()
}

/// Whoever sits at a table, with their record in its game.
pub fn player(stored: &StoredTable, occupant: Occupant) -> Value {
    let name = stored.name_of(occupant);
    match stored.player(occupant) {
        Some(TablePlayer::Person(person)) => {
            let record = record(&person.record(stored.table.settings().variant.game()));
            json!({"id": person.user.id, "name": name, "record": record})
        }
        Some(TablePlayer::Bot(version)) => json!({"name": name, "record": null, "version": version.number}),
        None => json!({"name": name, "record": null}),
    }
}
