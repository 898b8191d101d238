//! Results from a PGN or CSV file, as other programs and people save them.

mod evidence;
mod game;
mod outcome;
mod pgn;
mod selection;
mod table;

use std::collections::BTreeMap;

use unicode_normalization::{UnicodeNormalization, is_nfc};

pub use evidence::Evidence;
pub use outcome::Side;

use game::Games;

pub const MAX_FILE_BYTES: usize = 1 << 30;
/// The intervals take time in the cube of the players.
pub const MAX_PLAYERS: usize = 5000;
/// Of a player's name, a game's or a clock's. A longer one is not cut, since two names could then become one.
pub const MAX_NAME_CHARS: usize = 1024;
/// A row's cells take many times the memory of their text.
const MAX_ROW_BYTES: usize = 1 << 20;
/// How far into a file its header row or first tag may be.
const MOST_TITLE_LINES: usize = 200;

#[derive(Clone, Debug, Default)]
pub struct Options {
    /// Whose score comes first in `1-0`, where the file's own convention is not to be used.
    pub first_score: Option<Side>,
    /// The game, size and clock to keep.
    pub only: [Option<String>; 3],
    /// Whether games of different games, sizes or clocks may be rated together.
    pub mix: bool,
}

#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("line {line}: {cause}")]
    Line { line: usize, cause: String },
    #[error("{0}")]
    File(String),
}

fn at(line: usize, cause: impl Into<String>) -> ReadError {
    ReadError::Line { line, cause: cause.into() }
}

/// Tells PGN from CSV by content.
pub fn read(bytes: &[u8], options: &Options) -> Result<Evidence, ReadError> {
    let text = decode(bytes)?;
    let mut games = Games::default();
    if text.lines().take(MOST_TITLE_LINES).any(pgn::starts_with_tag) {
        pgn::read(&text, options, &mut games)?;
    } else {
        table::read(&text, options, &mut games)?;
    }
    selection::apply(options, &mut games)?;
    Evidence::of(games)
}

/// With accents composed and LF for every line end, and without the marks that joining files leaves inside.
fn decode(bytes: &[u8]) -> Result<String, ReadError> {
    let refuse = |cause: &str| Err(ReadError::File(cause.into()));
    if bytes.len() > MAX_FILE_BYTES {
        return refuse("the file is over the limit of 1 GiB; leave out the moves, or rate a part of it");
    }
    let (mut text, encoding, is_malformed) = encoding_rs::UTF_8.decode(bytes);
    if is_malformed && encoding == encoding_rs::UTF_8 {
        text = encoding_rs::WINDOWS_1252.decode(bytes).0;
    }
    if text.contains('\0') {
        return refuse("this is not a text file; unpack an archive, or save a workbook as CSV in UTF-8");
    }
    let mut text = text.into_owned();
    for (mark, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\u{1a}", "")] {
        if text.contains(mark) {
            text = text.replace(mark, plain);
        }
    }
    Ok(if text.is_ascii() || is_nfc(&text) { text } else { text.nfc().collect() })
}

/// For each remark, how many games it is about and the line of the first.
#[derive(Default)]
struct Remarks(BTreeMap<&'static str, (u64, usize)>);

impl Remarks {
    fn note(&mut self, remark: &'static str, line: usize) {
        self.0.entry(remark).or_insert((0, line)).0 += 1;
    }

    fn into_warnings(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(remark, (count, line))| match count {
            1 => format!("Line {line}: {remark}"),
            _ => format!("Line {line} and {} more: {remark}", count - 1),
        })
    }
}

/// A piece of the file, short enough for a message.
fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
