//! The opening book, which `bots/trainer` makes.
//!
//! A line has a position's moves (or `-`), the depth and score that the book gives it, and its best replies.

use arena_sdk::othello::{self, Board};
use arena_sdk::{Move, Point, Rng};

use crate::Thought;

const LEARNED: &str = include_str!("../../learned/othello-book.txt");

pub struct Book(Vec<Entry>);

struct Entry {
    board: Board,
    depth: i32,
    score: i32,
    replies: &'static str,
}

impl Book {
    pub fn learned() -> Book {
        let entry = |line: &'static str| {
            let mut fields = line.split(' ');
            let board =
                points(fields.next()?).fold(Board::START, |board, point| board.play(othello::square(point)));
            Some(Entry {
                board,
                depth: fields.next()?.parse().ok()?,
                score: fields.next()?.parse().ok()?,
                replies: fields.next()?,
            })
        };
        Book(LEARNED.lines().filter_map(entry).collect())
    }

    /// Any of the best replies, to the position or to a mirror image of it.
    pub fn thought(&self, board: Board, rng: &mut Rng) -> Option<Thought> {
        let (symmetry, entry) = images(board).into_iter().enumerate().find_map(|(symmetry, image)| {
            Some((symmetry, self.0.iter().find(|entry| entry.board == image)?))
        })?;
        let reply = rng.pick(&points(entry.replies).collect::<Vec<_>>());
        let point = othello::squares(board.moves())
            .map(othello::point)
            .find(|point| point.images(8)[symmetry] == reply)?;
        Some(Thought { point, score: Some(entry.score), depth: entry.depth, line: vec![Move::Place(point)] })
    }
}

/// In the order of [`Point::images`].
pub fn images(board: Board) -> [Board; 8] {
    let images = |discs: u64| {
        let add = |all: [u64; 8], point: Point| {
            std::array::from_fn(|place| all[place] | othello::square(point.images(8)[place]))
        };
        othello::squares(discs).map(othello::point).fold([0; 8], add)
    };
    let (own, opponent) = (images(board.own), images(board.opponent));
    std::array::from_fn(|place| Board { own: own[place], opponent: opponent[place] })
}

fn points(text: &str) -> impl Iterator<Item = Point> {
    text.as_bytes().as_chunks().0.iter().map(|&[column, row]| Point::new(column - b'a', row - b'1'))
}
