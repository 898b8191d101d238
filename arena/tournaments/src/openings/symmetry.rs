//! When two openings are the same one.

use std::collections::HashSet;

use arena_rules::{Move, Position, Variant};
use arena_sdk::Rng;

/// How many of these legal openings differ, even when mirrored, rotated or played in another order.
pub(crate) fn distinct_count(variant: Variant, openings: &[Vec<Move>]) -> usize {
    let key = |moves: &Vec<Move>| {
        let mut position = Position::new(variant);
        position.play_all(moves).ok().map(|_| (symmetric_key(&position), position.to_move()))
    };
    openings.iter().filter_map(key).collect::<HashSet<_>>().len()
}

/// A hash that is the same for all eight images of a position.
pub(super) fn symmetric_key(position: &Position) -> u64 {
    let mut keys = [0; 8];
    for (point, color) in position.stones() {
        for (key, image) in keys.iter_mut().zip(point.images(position.size())) {
            *key ^= Rng::new((2 * image.index(position.size()) + color.index()) as u64).next_u64();
        }
    }
    keys.into_iter().fold(u64::MAX, u64::min)
}

#[cfg(test)]
mod tests {
    use arena_rules::{Game, parse_moves};

    use super::*;

    #[test]
    fn mirror_images_and_other_orders_count_once() {
        for (game, lines, count) in [
            (Game::Gomoku, "h8i9j8 j8i9h8 h8g7h6 h8i7j8", 1),
            (Game::Gomoku, "h8i9j8 i9h8j8 h8i9 i8j9k8", 4),
            (Game::Othello, "f5d6 e6f4 d3c5 c4e3 f5f6", 2),
        ] {
            let openings: Vec<_> = lines.split(' ').map(|line| parse_moves(line).unwrap()).collect();
            assert_eq!(distinct_count(game.into(), &openings), count, "{lines}");
        }
    }
}
