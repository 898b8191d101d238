//! The cross table of the rows that the standings show.

use arena_tournaments::{Standing, Standings, TournamentFormat, points, score_between};
use serde_json::{Value, json};

use super::data::{OverviewData, challengers};
use super::query::OverviewQuery;
use crate::ratings::standings::halves;
use crate::shared::paging::PAGE;

/// The rows and the columns. In a gauntlet the columns are the challengers. Formats with rounds show those instead.
fn sides(format: TournamentFormat, table: &Standings, query: OverviewQuery) -> Option<[Vec<&Standing>; 2]> {
    if query.brief
        || format.has_rounds()
        || matches!(format, TournamentFormat::Sprt(_))
        || table.results_by_color == [0; 3]
    {
        return None;
    }
    let (all, challengers) = (&table.standings, challengers(format));
    let shown = all[query.rows(table).range()].iter().filter(|row| !row.is_disqualified);
    let rows: Vec<_> = shown.filter(|row| row.entrant >= challengers).collect();
    let columns = match challengers {
        0 => rows.clone(),
        _ => all
            .iter()
            .filter(|row| row.entrant < challengers && !row.is_disqualified)
            .take(PAGE as usize)
            .collect(),
    };
    Some([rows, columns])
}

/// Those whose games against each other it shows.
pub fn entrants(format: TournamentFormat, table: &Standings, query: OverviewQuery) -> Vec<usize> {
    sides(format, table, query).into_iter().flatten().flatten().map(|row| row.entrant).collect()
}

/// In a gauntlet the cells have the challengers' points.
pub fn table(data: &OverviewData<'_>, query: OverviewQuery) -> Option<Value> {
    let [rows, columns] = sides(data.format, data.standings, query)?;
    let challengers = challengers(data.format);
    let line = |row: &&Standing| {
        let cells = columns.iter().map(|column| match challengers {
            0 => cell(data, row, column),
            _ => cell(data, column, row),
        });
        json!({"name": row.name, "cells": cells.collect::<Vec<_>>()})
    };
    Some(json!({
        "is_gauntlet": challengers > 0,
        "is_partial": data.standings.standings.len() > PAGE as usize,
        "columns": columns.iter().map(|column| &column.name).collect::<Vec<_>>(),
        "rows": rows.iter().map(line).collect::<Vec<_>>(),
    }))
}

fn cell(data: &OverviewData<'_>, own: &Standing, other: &Standing) -> Value {
    let score @ [wins, draws, losses] = score_between(data.tally, own.entrant, other.entrant);
    match wins + draws + losses {
        0 => json!({"games": 0, "is_self": own.entrant == other.entrant}),
        games => json!({
            "games": games,
            "points": halves(points(score)),
            "record": score,
            "opponent": other.name,
            "lead": if wins > losses { "ahead" } else if wins < losses { "behind" } else { "level" },
            "link": data.games_between([own.entrant, other.entrant]),
        }),
    }
}
