//! Gomoku and Renju: a search that knows threats, on an evaluation learnt from its own games.

mod board;
mod evaluation;
mod grid;
mod learning;
mod scatter;
mod search;
mod shapes;
mod state;
#[cfg(test)]
mod tests;
mod threats;

use arena_rules::{Point, Position, Variant};
use arena_sdk::Rng;

use crate::selection::{self, Sieve};
use board::Board;
pub use evaluation::Tables;
pub use learning::learn;
use search::Search;

/// The most threes, among any fours, in a forced win that counts as quick.
const THREES_IN_A_QUICK_WIN: u32 = 5;

/// So many first moves are tried.
const ROOT_WIDTH: usize = 24;

pub struct Judge<'a> {
    variant: Variant,
    board: Board<'a>,
    search: Search,
}

impl<'a> Judge<'a> {
    pub fn new(variant: Variant, tables: &'a Tables) -> Self {
        Judge { variant, board: Board::new(variant, tables), search: Search::new() }
    }
}

impl selection::Judge for Judge<'_> {
    const SIEVES: &'static [Sieve] = &[
        Sieve { depth: 2, margin: 250 },
        Sieve { depth: 4, margin: 150 },
        Sieve { depth: 6, margin: 100 },
        Sieve { depth: 8, margin: 80 },
    ];

    /// The length goes by the place, so that each colour is to move in half of the book.
    fn propose(&self, place: usize, rng: &mut Rng) -> Vec<Point> {
        const LENGTHS: [usize; 8] = [5, 6, 7, 4, 5, 6, 3, 6];
        scatter::stones(self.variant.size(), LENGTHS[place % LENGTHS.len()], rng)
    }

    fn score(&mut self, position: &Position, depth: i32) -> i32 {
        self.board.set_up(position);
        self.search.best(&mut self.board, depth, ROOT_WIDTH).score
    }

    fn is_quiet(&mut self, position: &Position) -> bool {
        self.board.set_up(position);
        self.board.threats(!self.board.to_move()).are_mild()
            && !(0..=THREES_IN_A_QUICK_WIN).any(|threes| threats::wins(&mut self.board, threes))
    }
}
