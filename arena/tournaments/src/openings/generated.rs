use std::collections::HashSet;

use arena_rules::{Game, Move, Point, Position, Variant};
use arena_sdk::Rng;

use super::symmetry::symmetric_key;

/// In the Gomoku family, the stones fall this close to the centre.
const REACH: u8 = 3;
/// So many repeats in a row mean that openings of the present length are nearly used up.
const REPEATS_BEFORE_LENGTHENING: u32 = 20;

/// Random openings, of which no two lead to the same position, even mirrored or rotated.
/// A longer list for the same seed begins with the shorter one.
pub fn generate(variant: Variant, seed: u64, count: usize) -> Vec<Vec<Move>> {
    let mut rng = Rng::new(seed);
    let mut length = if variant.game() == Game::Othello { 6 } else { 3 };
    let (mut openings, mut seen, mut repeats) = (Vec::with_capacity(count), HashSet::new(), 0);
    while openings.len() < count {
        match random_opening(variant, length, &mut rng) {
            Some((moves, position)) if seen.insert(symmetric_key(&position)) => {
                openings.push(moves);
                repeats = 0;
            }
            _ if repeats < REPEATS_BEFORE_LENGTHENING => repeats += 1,
            _ => (length, repeats) = (length + 2, 0),
        }
    }
    openings
}

fn random_opening(variant: Variant, length: usize, rng: &mut Rng) -> Option<(Vec<Move>, Position)> {
    let is_central =
        |point: &Point| [point.column, point.row].iter().all(|at| at.abs_diff(variant.size() / 2) <= REACH);
    let mut position = Position::new(variant);
    let mut moves = Vec::with_capacity(length);
    while moves.len() < length {
        let mut choices = position.legal_moves();
        choices.retain(|point| variant.game() == Game::Othello || is_central(point));
        moves.extend(position.play_all(&[rng.pick(&choices).into()]).ok()?);
        if position.outcome().is_some() {
            return None;
        }
    }
    Some((moves, position))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn no_opening_recurs_even_mirrored_and_all_can_be_played_on() {
        for variant in [Game::Othello.into(), Game::Renju.into(), Variant::new(Game::Gomoku, 9).unwrap()] {
            let mut seen = HashSet::new();
            for moves in generate(variant, 1, 2500) {
                let mut position = Position::new(variant);
                position.play_all(&moves).unwrap();
                let image = |index: usize| -> BTreeSet<_> {
                    position
                        .stones()
                        .map(|(point, color)| (point.images(variant.size())[index], color))
                        .collect()
                };
                assert!(position.outcome().is_none() && !seen.contains(&image(0)), "{moves:?}");
                seen.extend((0..8).map(image));
            }
        }
    }

    #[test]
    fn the_seed_decides_the_openings() {
        let book = |seed, count| generate(Game::Gomoku.into(), seed, count);
        assert_eq!(book(1, 5), book(1, 9)[..5]);
        assert_ne!(book(1, 5), book(2, 5));
    }
}
