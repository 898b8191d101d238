//! Random openings, for the judge to choose from.

use arena_rules::{Game, Point, Position, Variant};
use arena_sdk::Rng;

const OTHELLO_LENGTH: usize = 8;
/// By the place in the book, so that each colour is to move in half of it.
const FIVE_LENGTHS: [usize; 8] = [5, 6, 7, 4, 5, 6, 3, 6];

/// A candidate for this place in the book. It need not be legal.
pub fn propose(variant: Variant, place: usize, rng: &mut Rng) -> Vec<Point> {
    if variant.game() != Game::Othello {
        return arena_trainer::scatter(variant.size(), FIVE_LENGTHS[place % FIVE_LENGTHS.len()], rng);
    }
    let mut position = Position::new(variant);
    let play = |_| {
        let point = rng.pick(&position.legal_moves());
        position.play(point).ok().map(|()| point)
    };
    (0..OTHELLO_LENGTH).map_while(play).collect()
}
