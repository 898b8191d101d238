//! As much of the Generic Game Format as the NBoard protocol needs.

use std::fmt::Write;
use std::time::Duration;

pub(crate) use arena_records::ggf::{hundredths, read_move, write_move};
use arena_records::ggf::{read_board, read_time, write_board, write_time};
use arena_rules::{Move, Position};

pub(crate) struct Record {
    pub start: Position,
    /// The side that the text puts on move must pass, which `start` has done already.
    pub owes_first_pass: bool,
    pub moves: Vec<TimedMove>,
    /// What Black and White began with.
    pub time: [Option<Duration>; 2],
}

pub(crate) struct TimedMove {
    pub entry: Move,
    pub took: Duration,
}

pub(crate) fn write(start: &Position, moves: &[Move], time: Duration) -> String {
    let (time, board) = (write_time(time), write_board(start));
    let mut text = format!("(;GM[Othello]PC[Arena]PB[Black]PW[White]RE[?]TI[{time}]TY[8]BO[{board}]");
    for (ply, &entry) in moves.iter().enumerate() {
        let _ = write!(text, "{}[{}]", ["B", "W"][(start.to_move().index() + ply) % 2], write_move(entry));
    }
    text + ";)"
}

/// `F5`, or `F5/EVALUATION/SECONDS`.
pub(crate) fn read_timed_move(text: &str) -> Result<TimedMove, String> {
    let mut fields = text.trim().split(['/', ' ']);
    let entry = fields.next().and_then(read_move).ok_or_else(|| format!("`{text:.20}` is not a move"))?;
    Ok(TimedMove { entry, took: fields.nth(1).and_then(read_time).unwrap_or_default() })
}

pub(crate) fn read(text: &str) -> Result<Record, String> {
    let (mut start, mut moves, mut time) = (None, Vec::new(), [None; 2]);
    for (before, value) in text.split(']').filter_map(|property| property.split_once('[')) {
        let clock = || read_time(value.split(['/', ',']).next()?).filter(|time| !time.is_zero());
        match before
            .trim_start_matches(|c: char| !c.is_ascii_alphabetic())
            .trim()
            .to_ascii_uppercase()
            .as_str()
        {
            "BO" => start = read_board(value),
            "B" | "W" => moves.push(read_timed_move(value)?),
            "TI" => time = [clock(); 2],
            "TB" => time[0] = clock(),
            "TW" => time[1] = clock(),
            _ => {}
        }
    }
    let (start, written_to_move) = start.ok_or("the game has no board of 8 by 8")?;
    Ok(Record { owes_first_pass: start.to_move() != written_to_move, start, moves, time })
}
