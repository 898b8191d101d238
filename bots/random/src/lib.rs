//! house/random: any legal move, in any game.

use arena_sdk::{Bot, Point, Position, Turn};

#[derive(Default)]
struct Random;

impl Bot for Random {
    fn choose(&mut self, position: &Position, turn: &mut Turn) -> Point {
        turn.rng().pick(&position.legal_moves())
    }
}

arena_sdk::export_bot!(Random);
