//! Results, on standard output.

use std::io::{self, BufWriter, IsTerminal, Write};

use arena_tournaments::plan::{Plan, Workload};
use serde::Serialize;

use super::terminal::{EscapeFilter, EscapedJson, without_escapes};

pub fn json(document: &impl Serialize) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write_json(&mut out, document)?;
    writeln!(out)?;
    out.flush()
}

pub(super) fn write_json(out: impl Write, document: &impl Serialize) -> io::Result<()> {
    Ok(document.serialize(&mut serde_json::Serializer::with_formatter(out, EscapedJson))?)
}

/// For a whole file, which a pipe gets byte for byte.
pub fn file() -> Box<dyn Write> {
    let out = io::stdout().lock();
    if out.is_terminal() { Box::new(EscapeFilter::new(out)) } else { Box::new(out) }
}

pub fn line(text: impl std::fmt::Display) -> io::Result<()> {
    writeln!(io::stdout(), "{}", without_escapes(&text.to_string()))
}

/// What a dry run prints.
pub fn estimate(Plan { name, format, conditions, .. }: &Plan, workload: &Workload) -> io::Result<()> {
    line(format_args!("{name}: {format}, {}, {conditions}\n{workload}", conditions.variant))
}
