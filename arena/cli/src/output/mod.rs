//! What commands print. Results go to standard output, and all else to standard error.

mod game_list;
mod tables;

use std::io::{self, BufWriter, IsTerminal, Write};

use arena_tournaments::plan::{Plan, Workload};
pub use game_list::GameList;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
pub use tables::{grid, standings};

use crate::terminal::{Plain, PlainJson, without_escapes};

pub fn json(document: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write_json(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

fn write_json(out: impl Write, document: &impl Serialize) -> io::Result<()> {
    Ok(document.serialize(&mut serde_json::Serializer::with_formatter(out, PlainJson))?)
}

/// For a whole file, which a pipe gets byte for byte.
pub fn file() -> Box<dyn Write> {
    let out = io::stdout().lock();
    if out.is_terminal() { Box::new(Plain::new(out)) } else { Box::new(out) }
}

pub fn line(text: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", without_escapes(&text.to_string()))
}

/// What a dry run prints.
pub fn estimate(Plan { name, format, conditions, .. }: &Plan, workload: &Workload) -> io::Result<()> {
    line(format_args!("{name}: {format}, {}, {conditions}\n{workload}", conditions.variant))
}

/// Drawn only on a terminal.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:32} {human_pos}/{human_len} games, {eta} left {msg}");
    ProgressBar::new(games).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}

pub fn warnings(warnings: &[String]) {
    warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
}
