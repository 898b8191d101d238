//! Points, move lists and Othello positions as people type them.

use std::fmt;
use std::str::FromStr;

use crate::{Color, Game, Move, Point, Position, Variant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum NotationError {
    /// The start of the text that could not be read as a move.
    Move(String),
    Obf,
}

impl fmt::Display for NotationError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            NotationError::Move(text) => write!(
                f,
                "cannot read `{}` as a move; write a column letter and a row number from 1, such as h8",
                text.escape_debug()
            ),
            NotationError::Obf => f.write_str(
                "a position is 64 squares from a1 to h8 (X black, O white, - empty), then X or O for the side to move",
            ),
        }
    }
}

impl std::error::Error for NotationError {}

/// Reads moves that run together (`h8i9`) or are parted by spaces, commas or semicolons.
/// Letter case is free, and move numbers such as `12.` are skipped.
pub fn parse_moves(text: &str) -> Result<Vec<Move>, NotationError> {
    let mut moves = Vec::new();
    for word in text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '\u{feff}')) {
        let mut rest = without_move_number(word);
        while !rest.is_empty() {
            let (entry, after) = first_move(rest).ok_or_else(|| unreadable(rest))?;
            moves.push(entry);
            rest = after;
        }
    }
    Ok(moves)
}

fn without_move_number(word: &str) -> &str {
    let after_digits = word.trim_start_matches(|c: char| c.is_ascii_digit());
    after_digits.strip_prefix('.').filter(|_| after_digits.len() < word.len()).unwrap_or(word)
}

fn first_move(text: &str) -> Option<(Move, &str)> {
    if let Some((word, rest)) = text.split_at_checked(4)
        && word.eq_ignore_ascii_case("pass")
    {
        return Some((Move::Pass, rest));
    }
    let letter = text.bytes().next().filter(u8::is_ascii_alphabetic)?;
    let digits = text[1..].bytes().take_while(u8::is_ascii_digit).count();
    let row = text[1..=digits].parse::<u8>().ok()?.checked_sub(1)?;
    Some((Point::new(letter.to_ascii_lowercase() - b'a', row).into(), &text[1 + digits..]))
}

fn unreadable(text: &str) -> NotationError {
    NotationError::Move(text.chars().take(12).collect())
}

impl FromStr for Move {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Move, NotationError> {
        match first_move(text.trim()) {
            Some((entry, "")) => Ok(entry),
            _ => Err(unreadable(text)),
        }
    }
}

impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Point, NotationError> {
        text.parse::<Move>()?.point().ok_or_else(|| unreadable(text))
    }
}

/// Reads an Othello position in OBF, ignoring the scores after the first `;`. Also returns the side
/// that the text puts on move, which is not the position's if that side had to pass.
pub fn parse_obf(text: &str) -> Result<(Position, Color), NotationError> {
    let squares = text.split(';').next().unwrap_or(text).chars().filter(|c| !c.is_whitespace());
    let cells = squares.map(|square| match square.to_ascii_uppercase() {
        'X' | '*' => Ok(Some(Color::Black)),
        'O' => Ok(Some(Color::White)),
        '-' | '.' => Ok(None),
        _ => Err(NotationError::Obf),
    });
    let cells = cells.collect::<Result<Vec<_>, _>>()?;
    let (Some(&Some(to_move)), 65) = (cells.last(), cells.len()) else {
        return Err(NotationError::Obf);
    };
    let variant = Variant::from(Game::Othello);
    let discs = variant.points().zip(cells).filter_map(|(point, cell)| Some((point, cell?)));
    Ok((Position::with_stones(variant, discs, to_move).map_err(|_| NotationError::Obf)?, to_move))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_reads_the_same_however_it_is_typed() {
        let clean =
            vec![Point::new(7, 7).into(), Point::new(8, 8).into(), Move::Pass, Point::new(9, 9).into()];
        for text in ["h8i9passj10", "H8 I9 PASS J10", "h8, i9; pass,j10\r\n", "\u{feff}1. h8 i9 2.pass j10"] {
            assert_eq!(parse_moves(text), Ok(clean.clone()), "{text}");
        }
    }

    #[test]
    fn unreadable_text_is_quoted() {
        for (text, quoted) in [("h8 h0", "h0"), ("h8h", "h"), ("88", "88"), ("h8é1", "é1"), ("a999", "a999")]
        {
            assert_eq!(parse_moves(text), Err(NotationError::Move(quoted.into())));
        }
    }

    #[test]
    fn obf_gives_the_start_position() {
        let squares = format!("{0}OX------XO{0}", "-".repeat(27));
        assert_eq!(
            parse_obf(&format!("{squares} X; F5:+0;")),
            Ok((Position::new(Game::Othello.into()), Color::Black))
        );
        assert_eq!(parse_obf(&squares), Err(NotationError::Obf));
    }
}
