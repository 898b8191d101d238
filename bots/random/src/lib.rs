//! house/random: any legal move, in any game.

use arena_sdk::{Bot, Point, Position, Turn};

#[derive(Default)]
struct Random;

impl Bot for Random {
    fn choose(&mut self, position: &Position, turn: &mut Turn) -> Point {
        position
            .pick_move(|count| turn.rng().below(count))
            .expect("the arena asks only while there is a move")
    }
}

arena_sdk::export_bot!(Random);
