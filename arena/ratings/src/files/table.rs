//! CSV, with a header row that names the columns `black`, `white` and `result`.

use std::io::{Read, Take};

use csv::{ReaderBuilder, StringRecord};

use super::game::{Found, Games};
use super::outcome::{Side, Written};
use super::{MAX_ROW_BYTES, MOST_TITLE_LINES, Options, ReadError, at, quoted};

const DELIMITERS: [u8; 4] = *b",;\t|";

/// Each column's titles, the best first, in lower case and with only their letters.
const BLACK: &[&str] = &["black", "blackplayer", "playerblack", "blackname", "blackbot", "黑方", "黑"];
const WHITE: &[&str] = &["white", "whiteplayer", "playerwhite", "whitename", "whitebot", "白方", "白"];
const RESULT: &[&str] = &["result", "winner", "outcome", "结果", "胜方"];
const OPTIONAL: [&[&str]; 6] = [
    &["number"],
    &["moves", "transcript"],
    &["opening"],
    &["variant", "rule", "game"],
    &["size", "boardsize"],
    &["clock", "timecontrol"],
];

struct Header {
    /// Black, White and the result.
    needed: [usize; 3],
    optional: [Option<usize>; 6],
    width: usize,
    is_ambiguous: bool,
}

impl Header {
    fn of(row: &StringRecord) -> Option<Header> {
        let plain =
            |cell: &str| cell.to_lowercase().chars().filter(|letter| letter.is_alphanumeric()).collect();
        let titles: Vec<String> = row.iter().map(plain).collect();
        let find =
            |names: &[&str]| names.iter().find_map(|name| titles.iter().position(|title| title == name));
        let needed = [find(BLACK)?, find(WHITE)?, find(RESULT)?];
        let is_ambiguous = needed.iter().any(|&column| titles[column + 1..].contains(&titles[column]));
        Some(Header { needed, optional: OPTIONAL.map(find), width: titles.len(), is_ambiguous })
    }

    fn add_row(
        &self,
        row: &StringRecord,
        line: usize,
        options: &Options,
        games: &mut Games,
    ) -> Result<(), ReadError> {
        let cell = |column: usize| plain_cell(row.get(column).unwrap_or(""));
        let filled = (0..row.len()).filter(|&column| !cell(column).is_empty());
        if (self.width..row.len()).any(|column| !cell(column).is_empty()) {
            return Err(at(
                line,
                "this row has more cells than the header; put quotes around a cell that holds the separator",
            ));
        }
        match filled.take(2).count() {
            0 => return Ok(()),
            1 => {
                games.remarks.note("a row of one cell is no game, and is left out.", line);
                return Ok(());
            }
            _ => {}
        }
        let [black, white, result] = self.needed.map(cell);
        let by_name = || [(black, "black"), (white, "white")].into_iter().find(|&(name, _)| name == result);
        let outcome = match Written::parse(result).or_else(|| Written::parse(by_name()?.1)) {
            Some(Written::Unfinished) => None,
            Some(Written::Plain(outcome)) => Some(outcome),
            Some(Written::Points(outcome) | Written::Discs(outcome)) => Some(
                outcome.with_first(options.first_score.unwrap_or_else(|| self.assumed_first(line, games))),
            ),
            Some(Written::Number(outcome)) if let Some(side) = options.first_score => {
                Some(outcome.with_first(side))
            }
            Some(Written::Number(_)) => {
                let cure = "if it is a player's points, say whose with --first-score black or white";
                return Err(at(line, format!("the result {} does not say who won; {cure}", quoted(result))));
            }
            None => {
                let cure = "write black, white or draw, which no spreadsheet turns into a date";
                return Err(at(line, format!("the result {} is unknown; {cure}", quoted(result))));
            }
        };
        let [number, moves, opening, game, size, clock] = self.optional.map(|column| column.map_or("", cell));
        // A column `game` may number the games instead.
        let (number, game) = if game.parse::<u64>().is_ok() { (game, "") } else { (number, game) };
        games.add(Found {
            line,
            number,
            players: [black, white],
            outcome,
            moves,
            opening,
            conditions: [game, size, clock],
        })
    }

    /// A score is read in the order of the players' columns.
    fn assumed_first(&self, line: usize, games: &mut Games) -> Side {
        let (side, remark) = if self.needed[0] < self.needed[1] {
            let remark = "1-0 is read as a win for Black, whose column comes first. \
                Confirm that with --first-score black, or reverse it with --first-score white.";
            (Side::Black, remark)
        } else {
            let remark = "1-0 is read as a win for White, whose column comes first. \
                Confirm that with --first-score white, or reverse it with --first-score black.";
            (Side::White, remark)
        };
        games.remarks.note(remark, line);
        side
    }
}

/// Without its padding, the quotes that follow padding, or the apostrophe that keeps it from being a formula.
fn plain_cell(cell: &str) -> &str {
    let trimmed = cell.trim();
    let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    let text = unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed);
    text.strip_prefix('\'').filter(|rest| rest.trim_start().starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}

/// It reads no more than the longest row, until its limit is set again.
fn rows(text: &str, delimiter: u8) -> csv::Reader<Take<&[u8]>> {
    let bytes = text.as_bytes().take(MAX_ROW_BYTES as u64);
    ReaderBuilder::new().has_headers(false).flexible(true).delimiter(delimiter).from_reader(bytes)
}

fn next_row(reader: &mut csv::Reader<Take<&[u8]>>, row: &mut StringRecord) -> Result<bool, String> {
    reader.get_mut().set_limit(MAX_ROW_BYTES as u64);
    let has_row = reader.read_record(row);
    if reader.get_ref().limit() == 0 {
        let most = MAX_ROW_BYTES >> 20;
        return Err(format!(
            "this row is longer than {most} MiB; shorten it, or close a quote that opens in it"
        ));
    }
    has_row.map_err(|cause| cause.to_string())
}

/// The header, its delimiter, and where its line starts.
fn find_header(text: &str) -> Option<(Header, u8, usize)> {
    let (mut start, mut declared) = (0, None);
    for line in text.split_inclusive('\n').take(MOST_TITLE_LINES) {
        if let [b's', b'e', b'p', b'=', delimiter] = line.trim().trim_matches('"').as_bytes() {
            declared = Some(*delimiter);
        }
        for delimiter in declared.into_iter().chain(DELIMITERS) {
            if let Some(header) =
                rows(line, delimiter).records().next().and_then(|row| Header::of(&row.ok()?))
            {
                return Some((header, delimiter, start));
            }
        }
        start += line.len();
    }
    None
}

pub(super) fn read(text: &str, options: &Options, games: &mut Games) -> Result<(), ReadError> {
    let (mut header, delimiter, mut start) = find_header(text).ok_or_else(|| {
        let cause = "found neither a PGN tag nor a header row with the columns black, white and result";
        ReadError::File(format!("{cause}; start a CSV with the line black,white,result"))
    })?;
    let (body, mut line) = (start, 1 + text[..start].matches('\n').count());
    let (mut reader, mut row) = (rows(&text[body..], delimiter), StringRecord::new());
    while next_row(&mut reader, &mut row).map_err(|cause| at(line, cause))? {
        let end = body + reader.position().byte() as usize;
        let raw = text[start..end].trim_start_matches('\n');
        line += end - start - raw.len();
        // An open quote would swallow the rows after it.
        let has_break = |column: usize| row.get(column).is_some_and(|cell| cell.trim().contains('\n'));
        if raw.trim_end().contains('\n')
            && (raw.matches('"').count() % 2 == 1 || header.needed.into_iter().any(has_break))
        {
            return Err(at(line, "a quote opens here and is not closed on its line; close it, or remove it"));
        }
        // Joined files repeat the header, perhaps in another order.
        let is_game = row
            .get(header.needed[2])
            .and_then(Written::parse)
            .is_some_and(|result| result != Written::Unfinished);
        match if is_game { None } else { Header::of(&row) } {
            Some(Header { is_ambiguous: true, .. }) => {
                return Err(at(
                    line,
                    "the header names black, white or result twice; rename one of the columns",
                ));
            }
            Some(next) => header = next,
            None => header.add_row(&row, line, options, games)?,
        }
        line += raw.matches('\n').count();
        start = end;
    }
    Ok(())
}
