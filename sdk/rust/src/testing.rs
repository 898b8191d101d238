//! Runs a bot natively, for its unit tests. Time is real here, and no limit is enforced.

use std::time::Duration;

use crate::guest::Session;
use crate::host::Host;
use crate::swap2::{self, Question};
use crate::wire::{Clocks, Decision, Request, Start};
use crate::{Bot, Move, Point, Position, Report, Variant};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub point: Point,
    pub report: Report,
    pub log: String,
}

/// What a fresh bot plays after these moves (`"h8 i9"`).
///
/// # Panics
/// If the moves, or the bot's answer, are not legal.
pub fn ask<B: Bot>(variant: impl Into<Variant>, moves: &str) -> Answer {
    Harness::<B>::new(Position::new(variant.into())).ask(moves)
}

/// What a fresh bot answers in Swap2 after no stones, three or five.
///
/// # Panics
/// If the stones, or the bot's answer, are not legal.
pub fn ask_swap2<B: Bot>(variant: impl Into<Variant>, stones: &str) -> swap2::Answer {
    Harness::<B>::new(Position::new(variant.into())).ask_swap2(stones)
}

/// One bot that keeps its state from question to question.
pub struct Harness<B> {
    pub move_time: Duration,
    pub seed: u64,
    start: Position,
    session: Option<Session<B>>,
}

impl<B: Bot> Harness<B> {
    pub fn new(start: Position) -> Harness<B> {
        Harness { move_time: Duration::from_millis(100), seed: 0, start, session: None }
    }

    /// What the bot plays after these moves from the start position.
    ///
    /// # Panics
    /// If the moves, or the bot's answer, are not legal.
    pub fn ask(&mut self, moves: &str) -> Answer {
        let (moves, position) = self.after(moves);
        let request = self.request(Decision::Move, &moves, &position);
        let (session, host) = self.session(&request);
        let point = session.choose(&request, &host);
        position.check(point).unwrap_or_else(|cause| panic!("the bot played {point}, but {cause}"));
        Answer { point, report: host.report.take(), log: host.log.take() }
    }

    /// As [`ask_swap2`].
    pub fn ask_swap2(&mut self, stones: &str) -> swap2::Answer {
        let (stones, position) = self.after(stones);
        let question = Question::after(stones.len() / 2).expect("Swap2 asks after no stones, three or five");
        let request = self.request(Decision::Swap2(question), &stones, &position);
        let (session, host) = self.session(&request);
        let answer = session.swap2(&request, &host);
        answer.check(question, &position).unwrap_or_else(|deed| panic!("the bot {deed}"));
        answer
    }

    /// The moves, packed, and where they lead.
    fn after(&self, moves: &str) -> (Vec<u8>, Position) {
        let mut position = self.start.clone();
        let moves = arena_rules::parse_moves(moves).unwrap_or_else(|error| panic!("{error}"));
        let moves = Move::pack(&position.play_all(&moves).unwrap_or_else(|error| panic!("{error}")));
        assert!(position.outcome().is_none(), "the game is already over");
        (moves, position)
    }

    fn request<'a>(&self, decision: Decision, moves: &'a [u8], position: &Position) -> Request<'a> {
        Request {
            decision,
            color: position.to_move(),
            seed: self.seed,
            clocks: Clocks { real_time: true, allowance: self.move_time, ..Clocks::default() },
            memory_limit: 350 << 20,
            move_limit: None,
            start: Start::of(&self.start),
            moves,
        }
    }

    /// The clock starts after the bot has.
    fn session(&mut self, request: &Request) -> (&mut Session<B>, Host) {
        (self.session.get_or_insert_with(|| Session::start(request, &Host::new(request))), Host::new(request))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Turn};

    #[derive(Default)]
    struct Counter {
        calls: i32,
    }

    impl Bot for Counter {
        fn choose(&mut self, position: &Position, turn: &mut Turn) -> Point {
            self.calls += 1;
            turn.log(format_args!("{} moves, {} stones", turn.moves().len(), position.stones().count()));
            turn.report(Report { evaluation: Some(self.calls), ..Report::default() });
            position.legal_moves()[0]
        }
    }

    #[test]
    fn a_bot_keeps_its_state_and_follows_a_takeback() {
        let mut harness = Harness::<Counter>::new(Position::new(Game::Gomoku.into()));
        let answers = ["a1 b1", "a1 b1 c1 d1", "b1"].map(|moves| harness.ask(moves));
        let seen =
            answers.map(|answer| (answer.point.to_string(), answer.report.evaluation.unwrap(), answer.log));
        assert_eq!(seen[1], ("e1".into(), 2, "4 moves, 4 stones\n".into()));
        assert_eq!(seen[2], ("a1".into(), 3, "1 moves, 1 stones\n".into()));
    }
}
