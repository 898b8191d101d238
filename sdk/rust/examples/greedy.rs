//! The tutorial's second bot. It plays the move that leaves the opponent the worst Othello position.

use arena_sdk::othello::{self, Board};
use arena_sdk::{Bot, Point, Position, Turn};

const CORNERS: u64 = 0x8100_0000_0000_0081;

fn lead(own: u64, opponent: u64) -> i32 {
    own.count_ones() as i32 - opponent.count_ones() as i32
}

/// For the side to move.
fn evaluate(board: Board) -> i32 {
    lead(board.moves(), board.pass().moves()) + 12 * lead(board.own & CORNERS, board.opponent & CORNERS)
}

#[derive(Default)]
struct Greedy;

impl Bot for Greedy {
    fn choose(&mut self, position: &Position, _: &mut Turn) -> Point {
        let board = position.othello().expect("this bot plays Othello");
        let best = othello::squares(board.moves()).min_by_key(|&square| evaluate(board.play(square)));
        othello::point(best.expect("a bot is asked only when it can move"))
    }
}

arena_sdk::export_bot!(Greedy);

#[test]
fn it_takes_a_corner() {
    let answer = arena_sdk::testing::ask::<Greedy>(arena_sdk::Game::Othello, "d3 c3 b3 b2 c4 a3");
    assert_eq!(answer.point.to_string(), "a1");
}
