//! People's ratings and results.

use arena_rules::Game;
use arena_store::{Person, Player, Record, StoredTable};
use arena_tables::Occupant;
use serde_json::{Value, json};

use super::graph::Axis;

pub fn record(record: &Record) -> Value {
    let mut view = json!(record);
    view["games"] = record.games().into();
    view["is_provisional"] = record.is_provisional().into();
    view
}

/// One for each game that they have played rated. Someone who has played none has one all the same.
pub fn records(person: &Person) -> Vec<Value> {
    let blank = person.records.is_empty().then(|| person.record(Game::Gomoku));
    person.records.iter().chain(&blank).map(record).collect()
}

/// Whoever sits at a table, with their record in its game.
pub fn player(stored: &StoredTable, occupant: Occupant) -> Value {
    let name = stored.name_of(occupant);
    match stored.player(occupant) {
        Some(Player::Person(person)) => {
            let record = record(&person.record(stored.table.settings().variant.game()));
            json!({"id": person.user.id, "name": name, "record": record})
        }
        Some(Player::Bot(version)) => json!({"name": name, "record": null, "version": version.number}),
        None => json!({"name": name, "record": null}),
    }
}

/// The line through the ratings, with the axis's top, middle and bottom.
pub fn graph(ratings: &[i32]) -> Value {
    let Some(axis) = Axis::around(ratings.iter().copied()) else { return Value::Null };
    let points = ratings.iter().enumerate().map(|(index, &elo)| {
        let across = 100.0 * index as f64 / (ratings.len() - 1).max(1) as f64;
        format!("{across:.2},{:.2} ", axis.depth_of(elo))
    });
    json!({
        "points": points.collect::<String>().trim_end(),
        "axis": axis.marks(),
        "games": ratings.len() - 1,
        "first": ratings.first(),
        "last": ratings.last(),
    })
}

#[test]
fn a_graph_runs_from_edge_to_edge_inside_its_axis() {
    let drawn = graph(&[1500, 1520, 1480]);
    assert_eq!(drawn["axis"], json!([1550, 1500, 1450]));
    assert_eq!(drawn["points"], "0.00,50.00 50.00,30.00 100.00,70.00");
}
