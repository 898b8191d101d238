//! The tutorial's last bot. It searches deeper and deeper until its time is nearly up, and reports what it found.

use std::time::Duration;

use arena_sdk::othello::{self, Board};
use arena_sdk::{Bot, Point, Position, Report, Turn};

const CORNERS: u64 = 0x8100_0000_0000_0081;
const WIN: i32 = 1000;
const NODES_PER_LOOK_AT_CLOCK: u64 = 128;

#[derive(Default)]
struct AlphaBeta;

impl Bot for AlphaBeta {
    fn choose(&mut self, position: &Position, turn: &mut Turn) -> Point {
        let board = position.othello().expect("this bot plays Othello");
        let share = turn.bank().map_or(Duration::MAX, |bank| bank / 20 + turn.increment());
        let budget = share.min(turn.time_left() * 3 / 4);
        let mut search = Search { turn, stop_at: turn.time_left().saturating_sub(budget), nodes: 0 };
        let mut best = position.legal_moves()[0];
        for depth in 1..=(board.own | board.opponent).count_zeros() as u16 {
            let Some((score, square)) = search.best(board, depth, -i32::MAX, i32::MAX) else { break };
            best = othello::point(square);
            turn.report(Report { evaluation: Some(score), depth: Some(depth), line: vec![best.into()] });
        }
        turn.log(format_args!("{} nodes", search.nodes));
        best
    }
}

struct Search<'a> {
    turn: &'a Turn<'a>,
    /// The time left at which to give up.
    stop_at: Duration,
    nodes: u64,
}

impl Search<'_> {
    /// The score for the side to move, and its best square; `None` when the time is up.
    fn best(&mut self, board: Board, depth: u16, mut alpha: i32, beta: i32) -> Option<(i32, u64)> {
        self.nodes += 1;
        if self.nodes.is_multiple_of(NODES_PER_LOOK_AT_CLOCK) && self.turn.time_left() < self.stop_at {
            return None;
        }
        let lead = |own: u64, opponent: u64| own.count_ones() as i32 - opponent.count_ones() as i32;
        let moves = board.moves();
        if moves == 0 && board.pass().moves() == 0 {
            return Some((WIN * lead(board.own, board.opponent), 0));
        } else if moves == 0 {
            return Some((-self.best(board.pass(), depth, -beta, -alpha)?.0, 0));
        } else if depth == 0 {
            return Some((
                lead(moves, board.pass().moves()) + 12 * lead(board.own & CORNERS, board.opponent & CORNERS),
                0,
            ));
        }
        let mut chosen = 0;
        for square in othello::squares(moves) {
            let score = -self.best(board.play(square), depth - 1, -beta, -alpha)?.0;
            if score > alpha {
                (alpha, chosen) = (score, square);
            }
            if alpha >= beta {
                break;
            }
        }
        Some((alpha, chosen))
    }
}

arena_sdk::export_bot!(AlphaBeta);

#[test]
fn it_finds_the_move_that_takes_every_disc() {
    let mut harness =
        arena_sdk::testing::Harness::<AlphaBeta>::new(Position::new(arena_sdk::Game::Othello.into()));
    let answer = harness.ask("e6f4e3f6g5d6e7f5");
    assert_eq!((answer.point.to_string(), answer.report.evaluation), ("c5".into(), Some(13 * WIN)));
}
