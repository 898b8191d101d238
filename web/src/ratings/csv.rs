//! Standings as CSV.

use arena_tournaments::Standing;

use crate::shared::http::spreadsheet::{self, escape_formula};

pub const COLUMNS: [&str; 12] =
    ["rank", "name", "elo", "low", "high", "los", "points", "games", "wins", "draws", "losses", "group"];

/// A bot without games has no rating.
pub fn cells(row: &Standing) -> Vec<String> {
    let Standing { rank, elo, low, high, los, points, games, wins, draws, losses, group, .. } = *row;
    let rated =
        |figure: Option<f64>| figure.filter(|_| games > 0).map(|it| it.to_string()).unwrap_or_default();
    let mut cells = vec![rank.to_string(), escape_formula(&row.name).into()];
    cells.extend([Some(elo), Some(low), Some(high), los].map(rated));
    cells.push(points.to_string());
    cells.extend([games, wins, draws, losses, group as u64].map(|count| count.to_string()));
    cells
}

pub fn ratings_csv(rows: &[Standing]) -> Vec<u8> {
    [spreadsheet::head(COLUMNS), spreadsheet::rows(rows.iter().map(cells))].concat()
}
