//! How two bots compare, and the plot of a sequential test between them.

use arena_tournaments::{SprtReport, Standings};
use serde_json::{Value, json};

use crate::ratings::standings::{gap, likelihood};

pub fn head_to_head(table: &Standings) -> Option<Value> {
    let name = |entrant| table.standings.iter().find(|row| row.entrant == entrant).map(|row| &row.name);
    let stats = table.match_stats.as_ref().map(|stats| {
        json!({"elo": gap(stats.elo), "normalized": gap(stats.normalized_elo), "los": likelihood(stats.los)})
    });
    (stats.is_some() || table.sprt.is_some()).then(|| json!({"names": ([0, 1].map(name)), "stats": stats}))
}

/// The plot's coordinates run from 0 to 100, from the top left.
pub fn test(report: &SprtReport) -> Value {
    let ratios = report.trace.iter().map(|&(_, llr)| llr);
    let (least, most) = (ratios.clone().fold(report.lower, f64::min), ratios.fold(report.upper, f64::max));
    let margin = 0.14 * (most - least);
    let depth = |llr: f64| 100.0 * (most + margin - llr) / (most - least + 2.0 * margin);
    let across = |games: u32| 100.0 * f64::from(games) / f64::from(report.games.max(1));
    let points = report.trace.iter().map(|&(games, llr)| format!("{:.1},{:.1}", across(games), depth(llr)));
    let level =
        |llr: f64| json!({"llr": format!("{llr:.2}").replace('-', "−"), "y": format!("{:.1}%", depth(llr))});
    let terms = report.test;
    json!({
        "verdict": report.verdict,
        "model": terms.model,
        "terms": ([terms.elo0, terms.elo1, terms.alpha, terms.beta].map(|figure| figure.to_string())),
        "games": report.games,
        "pairs": report.pairs,
        "line": points.collect::<Vec<_>>().join(" "),
        "end": format!("{}%", across(report.games)),
        "present": level(report.llr),
        "upper": level(report.upper),
        "zero": level(0.0),
        "lower": level(report.lower),
        "below": format!("{:.1}%", 100.0 - depth(report.lower)),
    })
}
