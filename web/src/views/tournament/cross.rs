//! The cross table of the rows that the standings show.

use arena_tournaments::{Format, Standing, points, score_between};
use serde_json::{Value, json};

use super::{Sources, Window};
use crate::pages::PAGE;
use crate::views::standings::halves;

/// In a gauntlet the columns are the challengers, and the cells have their points. Formats with rounds show those
/// instead.
pub(super) fn table(sources: &Sources<'_>, window: Window) -> Option<Value> {
    if sources.format.has_rounds() || matches!(sources.format, Format::Sprt(_)) || sources.tally.is_empty() {
        return None;
    }
    let (all, challengers) = (&sources.standings.standings, sources.challengers());
    let shown = all[window.rows(sources.standings).range()].iter().filter(|row| !row.is_disqualified);
    let rows: Vec<_> = shown.filter(|row| row.entrant >= challengers).collect();
    let columns = match challengers {
        0 => rows.clone(),
        _ => all
            .iter()
            .filter(|row| row.entrant < challengers && !row.is_disqualified)
            .take(PAGE as usize)
            .collect(),
    };
    let line = |row: &&Standing| {
        let cells = columns.iter().map(|column| match challengers {
            0 => cell(sources, row, column),
            _ => cell(sources, column, row),
        });
        json!({"name": row.name, "cells": cells.collect::<Vec<_>>()})
    };
    Some(json!({
        "is_gauntlet": challengers > 0,
        "is_partial": all.len() > PAGE as usize,
        "columns": columns.iter().map(|column| &column.name).collect::<Vec<_>>(),
        "rows": rows.iter().map(line).collect::<Vec<_>>(),
    }))
}

fn cell(sources: &Sources<'_>, own: &Standing, other: &Standing) -> Value {
    let score @ [wins, draws, losses] = score_between(sources.tally, own.entrant, other.entrant);
    match wins + draws + losses {
        0 => json!({"games": 0, "is_self": own.entrant == other.entrant}),
        games => json!({
            "games": games,
            "points": halves(points(score)),
            "record": score,
            "opponent": other.name,
            "lead": if wins > losses { "ahead" } else if wins < losses { "behind" } else { "level" },
            "link": sources.games_between([own.entrant, other.entrant]),
        }),
    }
}
