//! The tutorial's first bot. It plays any legal move.

use arena_sdk::{Bot, Point, Position, Turn};

#[derive(Default)]
struct Random;

impl Bot for Random {
    fn choose(&mut self, position: &Position, turn: &mut Turn) -> Point {
        turn.rng().pick(&position.legal_moves())
    }
}

arena_sdk::export_bot!(Random);

#[test]
fn it_opens_with_one_of_the_four_moves() {
    let answer = arena_sdk::testing::ask::<Random>(arena_sdk::Game::Othello, "");
    assert!(["d3", "c4", "f5", "e6"].contains(&answer.point.to_string().as_str()));
}
