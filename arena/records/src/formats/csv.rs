//! A table with a column `moves` or `transcript`, such as a tournament's export.

use std::collections::HashMap;
use std::io::Read;
use std::str::FromStr;

use arena_rules::{Color, Game};
use csv::{ReaderBuilder, StringRecord, Trim};

use crate::draft::{Draft, Rule};
use crate::reading::Reader;
use crate::text::{self, LineCounter};
use crate::{Cause, Expected, Problem, about, limits};

const MOVES: [&str; 2] = ["moves", "transcript"];
const LONGEST_HEADER: usize = 4096;
const ABOUT: [(&str, &str); 5] = [
    ("event", about::EVENT),
    ("tournament", about::EVENT),
    ("round", about::ROUND),
    ("date", about::DATE),
    ("stored_theoretical", about::THEORETICAL_SCORE),
];

/// Of a line that is a header.
pub(crate) fn delimiter(line: &str) -> Option<u8> {
    let is_moves =
        |cell: &str| MOVES.iter().any(|name| name.eq_ignore_ascii_case(cell.trim().trim_matches('"').trim()));
    let parts = |&mark: &u8| line.contains(char::from(mark)) && line.split(char::from(mark)).any(is_moves);
    b"\t,;|".iter().copied().filter(|_| line.len() <= LONGEST_HEADER).find(parts)
}

pub(crate) fn read(text: &str, reader: &mut Reader) -> Result<(), Problem> {
    let header = text::lines(text).find_map(|(offset, line)| Some((&text[offset..], delimiter(line)?)));
    let (table, delimiter) = header.ok_or(Cause::Unrecognised)?;
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).flexible(true).has_headers(false).trim(Trim::All);
    let mut source = builder.from_reader(table.as_bytes().take(0));
    let mut rows = std::iter::from_fn(|| {
        // Quotes let a row run over many lines, so it is the reading that is limited.
        source.get_mut().set_limit(limits::ROW_BYTES as u64);
        let (mut row, start) = (StringRecord::new(), source.position().byte() as usize);
        let has_row = matches!(source.read_record(&mut row), Ok(true));
        match source.get_ref().limit() {
            0 => Some(Err(Cause::TooLong.at(LineCounter::new(text).of(table.get(start..).unwrap_or(table))))),
            _ => has_row.then_some(Ok(row)),
        }
    });
    let header = rows.next().ok_or(Cause::Empty)??;
    let columns: HashMap<_, _> =
        header.iter().map(|name| name.to_lowercase().replace([' ', '-'], "_")).zip(0..).collect();
    let mut counter = LineCounter::new(text);
    rows.try_for_each(|row| {
        let row = row?;
        if row.iter().all(str::is_empty) || row == header {
            return Ok(());
        }
        let rest = row.position().and_then(|position| table.get(position.byte() as usize..));
        let line = rest.map(|rest| counter.of(rest.trim_start_matches('\n')));
        let cell = |name: &str| row.get(*columns.get(name)?);
        // A cell too many means that a delimiter in a name has moved the others along.
        let moves =
            MOVES.into_iter().find_map(cell).filter(|_| row.iter().skip(header.len()).all(str::is_empty));
        let moves = moves.ok_or_else(|| Cause::unreadable(rest.unwrap_or_default(), Expected::Row));
        let place = cell("number").and_then(|cell| number(cell).ok());
        reader.add_numbered(place, line, moves.and_then(|moves| draft(moves, &cell)))
    })
}

fn draft<'a>(moves: &str, cell: &dyn Fn(&str) -> Option<&'a str>) -> Result<Draft, Cause> {
    let (moves, filled) = (text::moves(moves)?, |name| cell(name).filter(|cell| !cell.is_empty()));
    let game = ["game", "rule"].into_iter().find_map(|name| cell(name)?.parse::<Game>().ok());
    if moves.is_empty() && game.is_none() {
        return Err(Cause::unreadable("", Expected::Move));
    }
    let mut draft = Draft::new(game.map_or_else(|| Rule::guessed(&moves), Rule::Stated));
    draft.extend(moves)?;
    for color in Color::BOTH {
        draft.name(color, cell(color.name()).unwrap_or_default());
    }
    for (name, key) in ABOUT {
        draft.about(key, cell(name).unwrap_or_default());
    }
    draft.size = filled("size").map(number).transpose()?;
    let blacks_score = filled("stored_score").map(number::<u32>).transpose()?;
    let result = cell("result").unwrap_or_default();
    let record = &mut draft.record;
    record.transcript.opening = filled("opening").and_then(|count| number(count).ok()).unwrap_or(0);
    record.result = result.to_lowercase().parse().ok();
    record.ending = filled("ending").and_then(|ending| ending.to_lowercase().parse().ok());
    record.stated_score =
        text::score(result).or(blacks_score.map(|score| [score, 64u32.saturating_sub(score)]));
    if record.result.is_none() && record.stated_score.is_none() {
        draft.unread_result(result);
    }
    Ok(draft)
}

/// A spreadsheet may write 12 as `12.0`.
fn number<T: FromStr>(cell: &str) -> Result<T, Cause> {
    cell.strip_suffix(".0").unwrap_or(cell).parse().map_err(|_| Cause::unreadable(cell, Expected::Number))
}
