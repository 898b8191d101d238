//! Gomocup's `SWAP2BOARD`, as the manager.

use std::time::Duration;

use arena_referee::Fault;
use arena_rules::Point;
use arena_sdk::Report;

use super::conversation::Conversation;
use super::other_lines::OtherLines;
use crate::lines::{command, points, written};
use crate::{BotFailure, NoAnswer};

pub(super) enum Swap2Response {
    /// It answered `UNKNOWN`, or waits for input without a word.
    Unsupported,
    Swap,
    Points(Vec<Point>, Report),
}

/// `time_left` is the line that goes before every question.
pub(super) fn ask(
    engine: &mut Conversation,
    time_left: String,
    allowance: Duration,
    stones: &[Point],
) -> Result<Swap2Response, NoAnswer> {
    engine.send(&[vec![time_left], question(stones, |_| "")].concat())?;
    match answer(engine, allowance)? {
        // Rapfi wants the owners, as in BOARD, and without them opens as on an empty board.
        Swap2Response::Points(points, _) if points.len() == 3 && !stones.is_empty() => {
            engine.send(&question(stones, |ply| [",2", ",1"][ply % 2]))?;
            answer(engine, allowance)
        }
        said => Ok(said),
    }
}

fn question(stones: &[Point], owner: impl Fn(usize) -> &'static str) -> Vec<String> {
    let lines = stones.iter().enumerate().map(|(ply, &stone)| written(stone) + owner(ply));
    ["SWAP2BOARD".into()].into_iter().chain(lines).chain(["DONE".into()]).collect()
}

fn answer(engine: &mut Conversation, allowance: Duration) -> Result<Swap2Response, NoAnswer> {
    let mut others = OtherLines::within(allowance);
    loop {
        let heard = engine.receive(others.patience);
        if matches!(heard, Err(NoAnswer::Bot(BotFailure { fault: Fault::Time, .. }))) {
            engine.note(
                "[if the engine does not know SWAP2BOARD, set info.swap2=0 and the arena answers for it]",
            );
        }
        let line = match heard? {
            Some(line) => line,
            None if !others.said_something_else && !engine.has_unended_line() => {
                return Ok(Swap2Response::Unsupported);
            }
            None => return Err(engine.unanswered("points or SWAP", others.said_something_else)),
        };
        if let Some(points) = points(&line) {
            return Ok(Swap2Response::Points(points, others.report));
        }
        if line.eq_ignore_ascii_case("SWAP") {
            return Ok(Swap2Response::Swap);
        }
        others.pass_over(engine, &line)?;
        if command(&line).0 == "UNKNOWN" {
            return Ok(Swap2Response::Unsupported);
        }
    }
}
