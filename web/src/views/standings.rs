//! Standings and Elo tables, with each interval placed on a scale common to the table.

use arena_store::RatingTable;
use arena_tournaments::{Standing, Standings};
use serde_json::{Value, json};

use super::conditions;
use crate::language::Language;

/// `link` gives the page of the bot in a row, if it has one.
pub fn table(table: &Standings, link: impl Fn(&Standing) -> Option<String>) -> Value {
    let rated = || table.standings.iter().filter(|row| row.games > 0);
    let lowest = rated().map(|row| row.low).fold(f64::INFINITY, f64::min);
    let highest = rated().map(|row| row.high).fold(f64::NEG_INFINITY, f64::max);
    let percent = |elo: f64| format!("{:.1}%", 4.0 + 92.0 * (elo - lowest) / (highest - lowest));
    let rows = table.standings.iter().map(|row| {
        let mut view = figures(row);
        view["link"] = link(row).into();
        view["plot"] = json!([row.low, row.elo, row.high].map(percent));
        view
    });
    let mut groups: Vec<_> = rated().map(|row| row.group).collect();
    groups.dedup();
    json!({
        "rows": rows.collect::<Vec<_>>(),
        "has_groups": groups.len() > 1,
        "by_color": table.results_by_color,
        "repeats": table.repeats,
    })
}

pub fn figures(row: &Standing) -> Value {
    json!({
        "name": row.name,
        "entrant": row.entrant,
        "group": row.group,
        "elo": format!("{:.0}", row.elo),
        "margin": format!("{:.0}", (row.high - row.low) / 2.0),
        "low": format!("{:.0}", row.low),
        "high": format!("{:.0}", row.high),
        "games": row.games,
        "points": halves(row.points),
        "record": record([row.wins, row.draws, row.losses]),
    })
}

pub fn record([wins, draws, losses]: [u64; 3]) -> String {
    format!("{wins}–{draws}–{losses}")
}

pub fn ratings(table: &RatingTable, language: Language) -> Value {
    let link =
        |row: &Standing| Some(format!("/bots/{}&table={}", row.name.replace('@', "?version="), table.id));
    json!({
        "id": table.id,
        "variant": conditions::variant(table.conditions.variant, language),
        "conditions": conditions::limits(&table.conditions, language),
        "games": table.rated_games,
        "table": self::table(&table.standings, link),
    })
}

/// `OWNER/NAME`, from a row of an Elo table.
pub fn bot_of(versioned_name: &str) -> &str {
    versioned_name.split('@').next().unwrap_or(versioned_name)
}

/// Points as chess players write them: 7½.
pub fn halves(points: f64) -> String {
    match (points.trunc() as u64, points.fract() > 0.0) {
        (0, true) => "½".into(),
        (whole, true) => format!("{whole}½"),
        (whole, false) => whole.to_string(),
    }
}
