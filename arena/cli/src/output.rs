//! What commands print. Results go to standard output, and all else to standard error.

use std::io::{self, BufWriter, Write};

use arena_tournaments::{Standings, points};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

/// A wider cross table would not fit a terminal.
const WIDEST_CROSS_TABLE: usize = 24;

pub fn json(document: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

pub fn line(text: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", without_escapes(&text.to_string()))
}

/// A bot's log or a server's message must not be able to drive the terminal.
pub fn without_escapes(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// Drawn only on a terminal.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {human_pos}/{human_len} games, {eta} left");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub fn warnings(warnings: &[String]) {
    warnings.iter().for_each(|warning| eprintln!("warning: {}", without_escapes(warning)));
}

/// `cross` is in the order of the standings, as [`Standings::cross_table`] gives it.
pub fn standings(table: &Standings, cross: &[Vec<[u64; 3]>]) -> io::Result<()> {
    let head =
        ["#", "Bot", "Elo", "95% interval", "Points", "Games", "Won", "Drawn", "Lost"].map(String::from);
    let rows = (1..).zip(&table.standings).map(|(rank, row)| {
        let figures =
            [format!("{:.0}", row.elo), format!("{:.0} to {:.0}", row.low, row.high), row.points.to_string()];
        let counts = [row.games, row.wins, row.draws, row.losses].map(|count| count.to_string());
        [&[rank.to_string(), row.name.clone()][..], &figures, &counts].concat()
    });
    grid(std::iter::once(head.to_vec()).chain(rows).collect())?;

    if (2..=WIDEST_CROSS_TABLE).contains(&cross.len()) {
        let head = ["#", "Points against"]
            .map(String::from)
            .into_iter()
            .chain((1..=cross.len()).map(|rank| rank.to_string()));
        let rows = table.standings.iter().zip(cross).enumerate().map(|(index, (row, scores))| {
            let cells = scores
                .iter()
                .enumerate()
                .map(|(other, &score)| if other == index { "-".into() } else { points(score).to_string() });
            [(index + 1).to_string(), row.name.clone()].into_iter().chain(cells).collect()
        });
        line("")?;
        grid(std::iter::once(head.collect()).chain(rows).collect())?;
    }
    let [black, draws, white] = table.results_by_color;
    line(format_args!("\nWon by Black: {black}. Won by White: {white}. Drawn: {draws}."))
}

/// The second column holds names, and the others numbers.
fn grid(rows: Vec<Vec<String>>) -> io::Result<()> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(width).collect();
    rows.iter().try_for_each(|row| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| {
            if column == 1 { format!("{cell:<width$}") } else { format!("{cell:>width$}") }
        });
        line(cells.collect::<Vec<_>>().join("  "))
    })
}
