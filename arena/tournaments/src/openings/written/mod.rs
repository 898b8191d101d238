//! Organizers' openings, one to a line: a move list (`h8i9`), or Gomocup's offsets from the centre (`0,0, 1,1`).

#[cfg(test)]
mod tests;

use arena_records::to_ascii_forms;
use arena_rules::{Illegal, Move, Point, Position, Variant, parse_moves};

/// Each is played twice, and no tournament has more than twice as many games.
const MOST_OPENINGS: usize = 1_000_000;
/// A full board of 20×20, as offsets.
const LONGEST_OPENING: usize = 4096;
const SEPARATORS: [char; 2] = [',', ';'];
/// What a spreadsheet leaves in a cell whose formula failed. It must not pass for a comment.
const SPREADSHEET_ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];

/// Skips blank lines and `#` comments. An error begins with its line number.
pub(crate) fn parse_lines(text: &str, variant: Variant) -> Result<Vec<Vec<Move>>, String> {
    let written = text.lines().map(|line| line.trim_start_matches(is_filler));
    if written.filter(|line| !line.is_empty() && !line.starts_with('#')).nth(MOST_OPENINGS).is_some() {
        return Err(format!("it has more than {MOST_OPENINGS} openings; shorten it"));
    }
    let mut openings = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let (line, comment) = line.split_at(line.find('#').unwrap_or(line.len()));
        if let Some(error) = SPREADSHEET_ERRORS.iter().find(|error| comment.starts_with(*error)) {
            return Err(format!(
                "line {number}: {error} is a spreadsheet's error; put the move in its place"
            ));
        }
        let line = to_ascii_forms(line);
        if !matches!(line.trim_matches(is_filler), "" | "sep=") {
            openings.push(parse_line(&line, variant).map_err(|cause| format!("line {number}: {cause}"))?);
        }
    }
    if openings.is_empty() {
        return Err("there is no opening in it; write one on each line, such as h8i9j8".into());
    }
    Ok(openings)
}

pub(crate) fn parse_line(line: &str, variant: Variant) -> Result<Vec<Move>, String> {
    let line = to_ascii_forms(line);
    let line = line.trim_matches(is_filler);
    if line.len() > LONGEST_OPENING {
        return Err(format!("an opening may have {LONGEST_OPENING} bytes; write one on each line"));
    }
    // Closing the gap would give every later stone to the other colour.
    if !line.is_empty() && line.split(SEPARATORS).any(|cell| cell.trim().is_empty()) {
        return Err("a cell between two others is empty; fill it in or remove it".into());
    }
    let moves = if line.contains(char::is_alphabetic) {
        parse_moves(line).map_err(|error| format!("{error}, or put # before text that is no opening"))?
    } else {
        parse_offsets(line, variant.size())?
    };
    let mut position = Position::new(variant);
    let moves = position.play_all(&moves).map_err(|error| {
        let cure = match error.cause {
            Illegal::OffBoard => "set the `game` and `size` that these openings are for",
            _ => "correct or remove this opening",
        };
        format!("in {variant}, {error}; {cure}")
    })?;
    if position.outcome().is_some() {
        Err("this opening ends the game; shorten it".into())
    } else {
        Ok(moves)
    }
}

fn is_filler(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c)
}

fn parse_offsets(line: &str, size: u8) -> Result<Vec<Move>, String> {
    const CURE: &str =
        "write a move list such as h8i9, or pairs of offsets from the centre such as 0,0, 1,-1";
    let number = |word: &str| {
        let unreadable =
            |_| format!("cannot read `{:.12}` as an offset; {CURE}", word.escape_debug().to_string());
        word.strip_suffix(".0").unwrap_or(word).parse::<i8>().map_err(unreadable)
    };
    let words = line.split(is_filler).filter(|word| !word.is_empty());
    let numbers = words.map(number).collect::<Result<Vec<_>, _>>()?;
    let (pairs, []) = numbers.as_chunks() else {
        return Err(format!("one of these numbers has no partner; {CURE}"));
    };
    let point = |&[columns, rows]: &[i8; 2]| {
        let point = Point::new(size / 2, size / 2).offset(columns, rows, size);
        point
            .map(Move::from)
            .ok_or_else(|| format!("the offset {columns},{rows} is off a {size}×{size} board; count from the centre, and set the `size` that these openings are for"))
    };
    pairs.iter().map(point).collect()
}
