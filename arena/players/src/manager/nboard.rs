//! The manager's side of the NBoard protocol, version 2.

use std::time::Duration;

use arena_records::ggf::TimedMove;
use arena_referee::Fault;
use arena_rules::{Color, Move, Point, Position};
use arena_sdk::Report;
use arena_sdk::wire::Request;

use super::conversation::{Conversation, Framing};
use super::protocol::{Info, Protocol};
use super::search_info;
use crate::lines::command;
use crate::{BotFailure, HostFault, NoAnswer, nboard_game};

pub(super) const FRAMING: Framing = Framing { line_end: "\n", quit: "quit" };

pub(super) struct NBoard;

impl Protocol for NBoard {
    fn start(&mut self, engine: &mut Conversation, request: &Request, info: &Info) -> Result<(), NoAnswer> {
        let mut lines = vec!["nboard 2".to_owned()];
        if info.iter().all(|(key, _)| key != "depth") {
            lines.push(format!("set depth {}", usual_depth(request)));
        }
        lines.extend(info.iter().map(|(key, value)| format!("set {key} {value}")));
        lines.push("ping 1".into());
        engine.send(&lines)?;
        while let Some(line) = engine.receive(None)?.filter(|line| command(line).0 != "PONG") {
            engine.note(&line);
        }
        Ok(())
    }

    /// Each request carries the whole game.
    fn can_follow(&self, _: &Request) -> bool {
        true
    }

    fn ask(
        &mut self,
        engine: &mut Conversation,
        request: &Request,
        position: &Position,
    ) -> Result<(Point, Report), NoAnswer> {
        let start =
            request.start.position().ok_or_else(|| HostFault::runtime("the start position is unsound"))?;
        let time = engine.connection().announced_time(time_for_the_game(request, position));
        engine.send(&[
            format!("set game {}", nboard_game::write(&start, &Move::unpack(request.moves), time)),
            "go".into(),
        ])?;
        let (mut report, mut said_something_else) = (Report::default(), false);
        loop {
            let line =
                engine.receive(None)?.ok_or_else(|| engine.unanswered("a move", said_something_else))?;
            if let Some(answer) = line.strip_prefix("===") {
                let answer = read_answer(answer, report);
                return answer.inspect_err(|_| engine.note(&line)).map_err(NoAnswer::Bot);
            }
            match command(&line) {
                (word, rest) if word == "SEARCH" || word == "BOOK" => {
                    search_info::read_search(rest, &mut report)
                }
                (word, _) if ["STATUS", "NODESTATS", "SET"].contains(&word.as_str()) => {}
                _ => said_something_else = true,
            }
            engine.note(&line);
        }
    }
}

/// The protocol has no limit for a move, and many engines go by depth alone: 6 at 100 ms, and 2 more for
/// each tenfold time.
fn usual_depth(request: &Request) -> u32 {
    let clocks = &request.clocks;
    let time =
        clocks.bank.map_or(clocks.allowance, |bank| clocks.allowance.min(bank / 30 + clocks.increment));
    2 + 2 * time.as_millis().max(1).ilog10()
}

/// What the engine has if it takes no more than it may for each of its remaining moves.
fn time_for_the_game(request: &Request, position: &Position) -> Duration {
    let empty = 64 - position.count(Color::Black) - position.count(Color::White);
    (request.clocks.allowance * empty.div_ceil(2)).min(request.clocks.bank.unwrap_or(Duration::MAX))
}

fn read_answer(answer: &str, mut report: Report) -> Result<(Point, Report), BotFailure> {
    match nboard_game::read_timed_move(answer) {
        Ok(TimedMove { entry: Move::Place(point), evaluation, .. }) => {
            report.evaluation = evaluation.or(report.evaluation);
            Ok((point, search_info::for_move(report, point, 8)))
        }
        Ok(_) => Err(BotFailure::new(Fault::IllegalMove, "passed, though it had a move")),
        Err(_) => Err(BotFailure::new(Fault::IllegalMove, "answered with something other than a move")),
    }
}
