//! A game as the NBoard protocol passes it, in the Generic Game Format.

use std::fmt::Write;
use std::time::Duration;

use arena_records::ReadCause;
use arena_records::ggf::{self, TimedMove, write_board, write_move, write_time};
use arena_rules::{Move, Position};

pub(crate) struct NBoardGame {
    pub start: Position,
    /// The side that the text puts on move must pass, which `start` has done already.
    pub owes_first_pass: bool,
    pub moves: Vec<TimedMove>,
    /// What Black and White began with.
    pub time: [Option<Duration>; 2],
}

pub(crate) fn write(start: &Position, moves: &[Move], time: Duration) -> String {
    let (time, board) = (write_time(time), write_board(start));
    let mut text = format!("(;GM[Othello]PC[Arena]PB[Black]PW[White]RE[?]TI[{time}]TY[8]BO[{board}]");
    for (ply, &entry) in moves.iter().enumerate() {
        let _ = write!(text, "{}[{}]", ["B", "W"][(start.to_move().index() + ply) % 2], write_move(entry));
    }
    text + ";)"
}

/// `F5`, `F5/1.50/0.2`, or as Edax has it, `f5 1.50 0.2`.
pub(crate) fn read_timed_move(text: &str) -> Result<TimedMove, String> {
    ggf::read_timed_move(&text.trim().replace(' ', "/")).ok_or_else(|| format!("`{text:.20}` is not a move"))
}

pub(crate) fn read(text: &str) -> Result<NBoardGame, String> {
    let (mut start, mut moves, mut time) = (None, Vec::new(), [None; 2]);
    let mut rest = text.split_once("(;").map_or(text, |(_, game)| game);
    loop {
        // Whatever a manager puts between properties is passed over.
        rest = rest.trim_start_matches(|letter: char| !letter.is_ascii_alphabetic() && letter != '[');
        let (name, value) = match ggf::take_property(&mut rest) {
            Ok(Some(property)) => property,
            // The end of the line ends the game too.
            Ok(None) | Err(ReadCause::CutShort) => break,
            Err(cause) => return Err(cause.to_string()),
        };
        let initial = || ggf::read_clock(value)[0];
        match name.as_str() {
            "BO" => start = ggf::read_board(value),
            "B" | "W" => moves.push(read_timed_move(value)?),
            "TI" => time = [initial(); 2],
            "TB" => time[0] = initial(),
            "TW" => time[1] = initial(),
            _ => {}
        }
    }
    let (start, written_to_move) = start.ok_or("the game has no board of 8 by 8")?;
    Ok(NBoardGame { owes_first_pass: start.to_move() != written_to_move, start, moves, time })
}
