//! Sifts random openings through ever deeper searches, of which the cheap ones turn most away.

use std::collections::HashSet;

use arena_rules::{Color, Move, Point, Position, Variant};
use arena_sdk::Rng;

/// An opening passes if the mean of its scores at `depth` and one ply less is within `margin` of level.
/// The mean cancels the advantage of having the search's last move.
pub struct Sieve {
    pub depth: i32,
    pub margin: i32,
}

pub trait Judge {
    const SIEVES: &[Sieve];

    /// A candidate for this place in the book. It need not be legal.
    fn propose(&self, place: usize, rng: &mut Rng) -> Vec<Point>;

    /// The score for the side to move.
    fn score(&mut self, position: &Position, depth: i32) -> i32;

    /// Whether the side to move has a choice, but no forced win.
    fn is_quiet(&mut self, position: &Position) -> bool;
}

/// One opening on each line. A longer book begins with the shorter one.
pub fn book(variant: Variant, count: usize, judge: &mut impl Judge) -> String {
    let mut rng = Rng::new(u64::from(variant.size()) << 8 | variant.game() as u64);
    let mut seen = HashSet::new();
    let mut text = String::new();
    for place in 0..count {
        loop {
            let moves: Vec<Move> = judge.propose(place, &mut rng).into_iter().map(Move::from).collect();
            let mut position = Position::new(variant);
            let is_open = position.play_all(&moves).as_ref() == Ok(&moves) && position.outcome().is_none();
            if is_open
                && least_image(&position).is_some_and(|image| seen.insert(image))
                && is_level(judge, &position)
            {
                text.extend(moves.iter().map(Move::to_string).chain(["\n".into()]));
                break;
            }
        }
    }
    eprintln!("{variant}: kept {count} of {} openings", seen.len());
    text
}

fn is_level<J: Judge>(judge: &mut J, position: &Position) -> bool {
    let passes = |&Sieve { depth, margin }: &Sieve| {
        let shallower = judge.score(position, depth - 1);
        shallower.abs() <= 3 * margin && (shallower + judge.score(position, depth)).abs() <= 2 * margin
    };
    J::SIEVES.iter().all(passes) && judge.is_quiet(position)
}

/// What a position shares with its mirror images. A symmetric position has none, and stays out of
/// the book, since it would recur too early when the book goes round again.
fn least_image(position: &Position) -> Option<Vec<(Point, Color)>> {
    let stones: Vec<_> = position.stones().collect();
    let mut images: [Vec<_>; 8] = std::array::from_fn(|symmetry| {
        stones.iter().map(|&(point, color)| (point.images(position.size())[symmetry], color)).collect()
    });
    images.iter_mut().for_each(|image| image.sort_unstable());
    images.sort_unstable();
    let [least, next, ..] = images;
    (least != next).then_some(least)
}

#[cfg(test)]
mod tests {
    use arena_rules::Game;

    use super::*;

    #[test]
    fn the_committed_othello_book_is_what_this_program_makes() {
        let start = book(Game::Othello.into(), 2, &mut crate::othello::Judge);
        assert_eq!(start.lines().count(), 2);
        assert!(include_str!("../../tournaments/books/othello-8.txt").starts_with(&start), "{start}");
    }
}
