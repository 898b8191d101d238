//! What commands print. Results go to standard output, and all else to standard error.

mod game_list;
mod tables;

use std::io::{self, BufWriter, Write};

use arena_tournaments::plan::{Plan, Workload};
pub use game_list::GameList;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
pub use tables::{grid, standings};

pub fn json(document: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

pub fn line(text: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", without_escapes(&text.to_string()))
}

/// What a dry run prints.
pub fn estimate(Plan { name, format, conditions, .. }: &Plan, workload: &Workload) -> io::Result<()> {
    line(format_args!("{name}: {format}, {}, {conditions}\n{workload}", conditions.variant))
}

/// A bot's log or a server's message must not be able to drive the terminal.
pub fn without_escapes(text: &str) -> String {
    text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// Drawn only on a terminal.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {human_pos}/{human_len} games, {eta} left {msg}");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub fn warnings(warnings: &[String]) {
    warnings.iter().for_each(|warning| eprintln!("warning: {}", without_escapes(warning)));
}
