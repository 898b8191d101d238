//! Moves, positions, scores and times as people and programs write them.

use std::time::Duration;

use arena_referee::Span;
use arena_rules::{Color, Move, NotationError, Position, parse_moves, parse_obf};

use crate::{Expected, ReadCause, limits};

/// Of a move with its number and spaces, generously.
pub(crate) const MOVE_BYTES: usize = 32;

/// Without quotes, and with ASCII for the forms that word processors and Chinese keyboards give.
pub fn to_ascii_forms(line: &str) -> String {
    let ascii = |c| match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '−' | '–' => '-',
        '"' => ' ',
        _ => c,
    };
    line.chars().map(ascii).collect()
}

/// A move list as [`parse_moves`] reads it, or with dashes, `!` and `?`, or other programs' words for a pass.
pub(crate) fn moves(text: &str) -> Result<Vec<Move>, ReadCause> {
    if text.len() > limits::MOVES * MOVE_BYTES {
        return Err(ReadCause::TooLong);
    }
    let usual = || {
        let text = to_ascii_forms(text)
            .to_ascii_lowercase()
            .replace("pass", "pa")
            .replace("ps", "pa")
            .replace("--", "pa");
        text.replace("pa", " pass ").replace("...", ".").replace(')', ".").replace(['-', '!', '?', '、'], " ")
    };
    parse_moves(text).or_else(|_| parse_moves(&usual())).map_err(|error| match error {
        NotationError::Move(text) => ReadCause::unreadable(&text, Expected::Move),
        NotationError::Obf => ReadCause::unreadable(text, Expected::Move),
    })
}

/// Othello's squares and the side to move, as [`parse_obf`] returns them.
pub(crate) fn position(text: &str) -> Option<(Position, Color)> {
    if text.len() < 1000 { parse_obf(text).ok() } else { None }
}

/// Othello's, such as `34-30`.
pub(crate) fn score(text: &str) -> Option<[u32; 2]> {
    let (black, white) = text.split_once(['-', '–', ':'])?;
    let [black, white] = [black.trim().parse::<u8>().ok()?, white.trim().parse().ok()?].map(u32::from);
    (2..=64).contains(&(black + white)).then_some([black, white]).filter(|_| black.max(white) > 1)
}

/// `None` for no time, and for more than a clock holds.
pub(crate) fn span(time: Duration) -> Option<Span> {
    format!("{}us", time.as_micros()).parse().ok().filter(|_| !time.is_zero())
}

pub(crate) fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}

/// The pieces of the text that begin at these offsets, which rise.
pub(crate) fn pieces(text: &str, starts: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
    let mut starts = starts.peekable();
    std::iter::from_fn(move || Some(&text[starts.next()?..starts.peek().copied().unwrap_or(text.len())]))
}

pub(crate) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
