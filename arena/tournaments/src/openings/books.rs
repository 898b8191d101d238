//! The books of level openings, which `scripts/build-books` makes.

use arena_rules::{Game, Move, Variant, parse_moves};
use arena_sdk::Rng;

macro_rules! gomoku_books {
    ($($size:literal)*) => { [$(include_str!(concat!("../../books/gomoku-", $size, ".txt"))),*] };
}

const GOMOKU: [&str; 12] = gomoku_books!(9 10 11 12 13 14 15 16 17 18 19 20);

/// Exactly `count` openings: the book in a seeded order, each in a seeded mirror image. Once the book
/// is used up, it goes round again in the next images. A longer list for the same seed begins with the shorter one.
pub fn book(variant: Variant, seed: u64, count: usize) -> Vec<Vec<Move>> {
    let symmetries = symmetries(variant.game());
    let mut rng = Rng::new(seed);
    let mut unused: Vec<&str> = text(variant).lines().collect();
    let draw = |_| {
        let line = unused.swap_remove(rng.below(unused.len()));
        (parse_moves(line).expect("the books hold move lists"), rng.below(symmetries.len()))
    };
    let drawn: Vec<_> = (0..count.min(book_len(variant))).map(draw).collect();
    let opening = |index: usize| {
        let (moves, first_image) = &drawn[index % drawn.len()];
        let symmetry = symmetries[(first_image + index / drawn.len()) % symmetries.len()];
        let image =
            |entry: &Move| entry.point().map_or(Move::Pass, |at| at.images(variant.size())[symmetry].into());
        moves.iter().map(image).collect()
    };
    (0..count).map(opening).collect()
}

/// How many openings [`book`] gives before one recurs in a mirror image.
pub(crate) fn book_len(variant: Variant) -> usize {
    text(variant).lines().count()
}

fn text(variant: Variant) -> &'static str {
    match variant.game() {
        // The two rules differ only in overlines, which lie far beyond an opening.
        game @ (Game::Gomoku | Game::GomokuStandard) => {
            GOMOKU[usize::from(variant.size() - game.sizes().start())]
        }
        Game::Renju => include_str!("../../books/renju-15.txt"),
        Game::Othello => include_str!("../../books/othello-8.txt"),
    }
}

/// The indexes into `Point::images` that leave the start position as it is.
fn symmetries(game: Game) -> &'static [usize] {
    if game == Game::Othello { &[0, 3, 4, 7] } else { &[0, 1, 2, 3, 4, 5, 6, 7] }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use arena_rules::Position;

    use super::*;
    use crate::openings::distinct_count;

    fn variants() -> impl Iterator<Item = Variant> {
        Game::ALL.into_iter().flat_map(|game| game.sizes().map(move |size| Variant::new(game, size).unwrap()))
    }

    #[test]
    fn no_opening_recurs_even_mirrored_until_the_book_is_used_up() {
        for variant in variants() {
            let length = book_len(variant);
            assert!(length >= if matches!(variant.size(), 8 | 15 | 20) { 1000 } else { 200 }, "{variant}");
            assert_eq!(distinct_count(variant, &book(variant, 1, length)), length, "{variant}");
        }
    }

    #[test]
    fn a_used_up_book_goes_round_in_other_images_and_all_can_be_played_on() {
        for variant in variants() {
            let count = book_len(variant) * symmetries(variant.game()).len();
            let mut seen = HashSet::new();
            for moves in book(variant, 2, count) {
                let mut position = Position::new(variant);
                assert_eq!(position.play_all(&moves).as_ref(), Ok(&moves), "{variant}");
                assert!(position.outcome().is_none(), "{variant}: {moves:?}");
                seen.insert((position.gomoku().map(|_| stones(&moves)), position.othello()));
            }
            assert_eq!(seen.len(), count, "{variant}");
        }
    }

    fn stones(moves: &[Move]) -> Vec<([u8; 2], usize)> {
        let mut stones: Vec<_> = moves.iter().enumerate().map(|(ply, at)| (at.to_bytes(), ply % 2)).collect();
        stones.sort_unstable();
        stones
    }

    #[test]
    fn a_longer_list_begins_with_the_shorter_one_and_the_seed_decides_both() {
        for variant in [Game::Renju.into(), Game::Othello.into()] {
            let length = book_len(variant);
            let longest = book(variant, 1, 9 * length);
            for count in [0, 1, 10, length, length + 1, 9 * length] {
                assert_eq!(book(variant, 1, count), longest[..count]);
            }
            let two_seeds = [book(variant, 1, 5), book(variant, 2, 5)].concat();
            assert!(distinct_count(variant, &two_seeds) > 5);
        }
    }
}
