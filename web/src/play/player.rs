use arena_store::{StoredTable, TablePlayer};
use arena_tables::Occupant;
use serde_json::{Value, json};

use crate::ratings::people::record;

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
