//! What a tournament's standings and an Elo table have in common.

use std::collections::HashMap;

use arena_ratings::Estimate;
use arena_tournaments::{Standing, Standings};
use serde_json::{Value, json};

use super::axes::HorizontalAxis;
use crate::shared::templates::merge;

/// The rows at these places of the table, each with its interval on a common scale and with the fields that
/// `more` gives for its place.
pub fn table(table: &Standings, places: &[usize], more: impl Fn(usize) -> Value) -> Value {
    let rated = places.iter().map(|&place| &table.standings[place]).filter(|row| row.games > 0);
    let axis = HorizontalAxis::around(rated.clone().flat_map(|row| [row.low, row.high]));
    let mut groups = HashMap::new();
    for row in table.standings.iter().filter(|row| row.games > 0) {
        let next = groups.len() + 1;
        groups.entry(row.group).or_insert(next);
    }
    let rows = places.iter().map(|&place| {
        let row = &table.standings[place];
        let superiority =
            row.los.zip(table.standings.get(place + 1)).filter(|(_, next)| row.games.min(next.games) > 0);
        let mut view = json!({
            "rank": row.rank,
            "group": groups.get(&row.group),
            "plot": ([row.low, row.elo, row.high].map(|elo| axis.place_of(elo))),
            "los": superiority.map(|(los, next)| json!({"share": likelihood(los), "over": next.name})),
            "is_anchor": table.anchor.as_ref() == Some(&row.name),
        });
        merge(&mut view, figures(row));
        merge(&mut view, more(place));
        view
    });
    json!({
        "rows": rows.collect::<Vec<_>>(),
        "marks": if rated.count() > 0 { axis.marks() } else { Vec::new() },
        "has_groups": groups.len() > 1,
        "anchor": table.anchor,
        "by_color": color_split(table.results_by_color),
        "advantage": table.first_move_advantage.map(gap),
        "repeats": table.repeats,
    })
}

/// For `color_bar` in `templates/tournaments/overview/components.html`: Black's wins, the draws and White's wins.
pub fn color_split(counts: [u64; 3]) -> Option<Value> {
    let games: u64 = counts.iter().sum();
    let percent = |count: u64| 100.0 * count as f64 / games as f64;
    let segment = |index: usize| {
        json!({
            "count": counts[index],
            "share": format!("{:.0}%", percent(counts[index])),
            "x": format!("{:.2}%", percent(counts[..index].iter().sum())),
            "width": format!("{:.2}%", percent(counts[index])),
        })
    };
    (games > 0).then(|| json!([0, 1, 2].map(segment)))
}

/// A difference in Elo, with its interval.
pub fn gap(Estimate { elo, low, high }: Estimate) -> Value {
    let [elo, low, high] = [elo, low, high].map(|elo| match elo.round() as i64 {
        0 => "0".into(),
        whole => format!("{whole:+}").replace('-', "−"),
    });
    json!({"elo": elo, "low": low, "high": high})
}

/// Never rounded to a certainty.
pub fn likelihood(chance: f64) -> String {
    match chance {
        ..0.01 => "<1%".into(),
        ..=0.99 => format!("{:.0}%", 100.0 * chance),
        _ => ">99%".into(),
    }
}

pub fn figures(row: &Standing) -> Value {
    json!({
        "name": row.name,
        "entrant": row.entrant,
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
