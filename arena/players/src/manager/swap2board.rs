//! Gomocup's `SWAP2BOARD`, as the manager.

use std::time::Duration;

use arena_referee::Fault;
use arena_rules::Point;
use arena_sdk::Report;

use super::chatter::Chatter;
use super::conversation::Conversation;
use crate::lines::{command, points, written};
use crate::{Failure, Stop};

pub(super) enum Said {
    /// It answered `UNKNOWN`, or waits for input without a word.
    Ignorance,
    Swap,
    Points(Vec<Point>, Report),
}

/// `time_left` is the line that goes before every question.
pub(super) fn ask(
    engine: &mut Conversation,
    time_left: String,
    allowance: Duration,
    stones: &[Point],
) -> Result<Said, Stop> {
    engine.say(&[vec![time_left], question(stones, |_| "")].concat())?;
    match answer(engine, allowance)? {
        // Rapfi wants the owners, as in BOARD, and without them opens as on an empty board.
        Said::Points(points, _) if points.len() == 3 && !stones.is_empty() => {
            engine.say(&question(stones, |ply| [",2", ",1"][ply % 2]))?;
            answer(engine, allowance)
        }
        said => Ok(said),
    }
}

fn question(stones: &[Point], owner: impl Fn(usize) -> &'static str) -> Vec<String> {
    let lines = stones.iter().enumerate().map(|(ply, &stone)| written(stone) + owner(ply));
    ["SWAP2BOARD".into()].into_iter().chain(lines).chain(["DONE".into()]).collect()
}

fn answer(engine: &mut Conversation, allowance: Duration) -> Result<Said, Stop> {
    let mut chatter = Chatter::within(allowance);
    loop {
        let heard = engine.hear(chatter.patience);
        if matches!(heard, Err(Stop::Bot(Failure { fault: Fault::Time, .. }))) {
            engine.note(
                "[if the engine does not know SWAP2BOARD, set info.swap2=0 and the arena answers for it]",
            );
        }
        let line = match heard? {
            Some(line) => line,
            None if !chatter.said_something_else && !engine.has_unended_line() => return Ok(Said::Ignorance),
            None => return Err(engine.unanswered("points or SWAP", chatter.said_something_else)),
        };
        if let Some(points) = points(&line) {
            return Ok(Said::Points(points, chatter.report));
        }
        if line.eq_ignore_ascii_case("SWAP") {
            return Ok(Said::Swap);
        }
        chatter.pass_over(engine, &line)?;
        if command(&line).0 == "UNKNOWN" {
            return Ok(Said::Ignorance);
        }
    }
}
