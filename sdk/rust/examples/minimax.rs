//! The tutorial's third bot. It looks four moves ahead in Othello.

use arena_sdk::othello::{self, Board};
use arena_sdk::{Bot, Point, Position, Report, Turn};

const CORNERS: u64 = 0x8100_0000_0000_0081;
const WIN: i32 = 1000;
const DEPTH: u16 = 4;

fn lead(own: u64, opponent: u64) -> i32 {
    own.count_ones() as i32 - opponent.count_ones() as i32
}

/// The score for the side to move, if both play their best for so many moves, and its best square.
fn search(board: Board, depth: u16) -> (i32, u64) {
    let (moves, replies) = (board.moves(), board.pass().moves());
    match (moves, replies, depth) {
        (0, 0, _) => (WIN * lead(board.own, board.opponent), 0),
        (0, _, _) => (-search(board.pass(), depth).0, 0),
        (_, _, 0) => (lead(moves, replies) + 12 * lead(board.own & CORNERS, board.opponent & CORNERS), 0),
        _ => {
            let scored =
                othello::squares(moves).map(|square| (-search(board.play(square), depth - 1).0, square));
            scored.max().expect("there is a move")
        }
    }
}

#[derive(Default)]
struct Minimax;

impl Bot for Minimax {
    fn choose(&mut self, position: &Position, turn: &mut Turn) -> Point {
        let (score, square) = search(position.othello().expect("this bot plays Othello"), DEPTH);
        let best = othello::point(square);
        turn.report(Report { evaluation: Some(score), depth: Some(DEPTH), line: vec![best.into()] });
        best
    }
}

arena_sdk::export_bot!(Minimax);

#[test]
fn it_sees_a_wipe_out() {
    let answer = arena_sdk::testing::ask::<Minimax>(arena_sdk::Game::Othello, "e6f4e3f6g5d6e7f5");
    assert_eq!(answer.report.evaluation, Some(13 * WIN));
}
