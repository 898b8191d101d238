//! Results, on standard output.

use std::fmt::Display;
use std::io::{self, BufWriter, IsTerminal, StdoutLock, Write};

use anyhow::Result;
use arena_tournaments::plan::{Plan, Workload};
use serde::Serialize;

use super::terminal::{EscapeFilter, EscapedJson, without_escapes};

pub fn json(document: &impl Serialize) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    write_json(&mut out, document)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

fn write_json(out: impl Write, document: &impl Serialize) -> io::Result<()> {
    Ok(document.serialize(&mut serde_json::Serializer::with_formatter(out, EscapedJson))?)
}

/// For a whole file, which a pipe gets byte for byte.
pub fn file() -> Box<dyn Write> {
    let out = io::stdout().lock();
    if out.is_terminal() { Box::new(EscapeFilter::new(out)) } else { Box::new(out) }
}

pub fn line(text: impl Display) -> Result<()> {
    Ok(writeln!(io::stdout(), "{}", without_escapes(&text.to_string()))?)
}

/// The result of a command with `--json`.
pub fn json_or_line(is_json: bool, document: &impl Serialize, text: impl Display) -> Result<()> {
    if is_json { json(document) } else { line(text) }
}

/// What a dry run prints.
pub fn estimate(Plan { name, format, conditions, .. }: &Plan, workload: &Workload) -> Result<()> {
    line(format_args!("{name}: {format}, {}, {conditions}\n{workload}", conditions.variant))
}

/// A JSON document whose last field, `games`, is printed a game at a time.
pub struct GameList {
    out: BufWriter<StdoutLock<'static>>,
    separator: &'static str,
}

impl GameList {
    /// `rest` is an object with the other fields, of which there is at least one.
    pub fn after(rest: &impl Serialize) -> io::Result<GameList> {
        let (mut out, mut head) = (BufWriter::with_capacity(64 << 10, io::stdout().lock()), Vec::new());
        write_json(&mut head, rest)?;
        head.pop();
        head.extend(br#","games":["#);
        out.write_all(&head)?;
        Ok(GameList { out, separator: "" })
    }

    pub fn push(&mut self, game: &impl Serialize) -> io::Result<()> {
        self.out.write_all(std::mem::replace(&mut self.separator, ",").as_bytes())?;
        write_json(&mut self.out, game)
    }

    /// Without this the document stays open, so that a part never passes for the whole.
    pub fn end(mut self) -> io::Result<()> {
        self.out.write_all(b"]}\n")?;
        self.out.flush()
    }
}
