//! Othello.

pub mod book;
pub mod discs;
mod endgame;
pub mod evaluation;
mod moves;
pub mod patterns;
mod search;
mod stability;
#[cfg(test)]
mod tests;

use arena_sdk::othello::{self, Board};
use arena_sdk::{Move, Report, Rng};

use crate::deepening::{RootMove, deepen};
use crate::effort::Effort;
use crate::table::{Table, Window};
use crate::{Style, Thought};
use book::Book;
use discs::Discs;
use evaluation::Evaluator;
pub use search::EXACT;
use search::{Node, Search};

/// Once a search comes within so many plies of the end, an exact one costs little more.
const LEAP_TO_THE_END: i32 = 4;

/// Of a disc.
pub const fn in_hundredths(score: i32) -> i32 {
    score * 100 / evaluation::DISC
}

pub struct Engine {
    search: Search,
    book: Book,
}

impl Engine {
    pub fn new(table_bytes: usize) -> Engine {
        Engine::with_weights(evaluation::LEARNED, table_bytes)
    }

    pub fn with_weights(weights: &[u8], table_bytes: usize) -> Engine {
        let evaluator = Evaluator::new(weights);
        let root = Node::new(Board::START.into(), &evaluator);
        Engine { search: Search { evaluator, table: Table::new(table_bytes), root }, book: Book::learned() }
    }

    /// The side to move must have a move.
    pub fn think(&mut self, board: Board, style: &Style, rng: &mut Rng, effort: &mut Effort) -> Thought {
        if style.has_book
            && let Some(thought) = self.book.thought(board, rng)
        {
            return thought;
        }
        let (search, discs) = (&mut self.search, Discs::from(board));
        let root = Node::new(discs, &search.evaluator);
        search.root = root;
        search.table.grow_older();
        let mut order = search.order(&root, discs.moves(), 1, Window::OPEN, &mut Effort::of_nodes(u64::MAX));
        let root_move = |point| {
            let greed = style.greed * discs.flips(point).bits().count_ones() as i32;
            RootMove { point, bias: greed + style.bias(rng) }
        };
        let mut moves: Vec<_> = std::iter::from_fn(|| order.take()).map(root_move).collect();
        let empties = discs.empty().count_ones() as i32;
        // A forced move is searched only for the report.
        let (deepest, most_solved) = if moves.len() == 1 { (6, 14) } else { (i32::MAX, i32::MAX) };
        let midgame = 1..=deepest.min(style.depth).min(empties - LEAP_TO_THE_END).max(1);
        let depths = midgame.chain((empties <= most_solved.min(style.depth)).then_some(EXACT));
        match deepen(search, &mut moves, depths, effort) {
            Some(choice) => {
                let (point, depth) = (othello::point(1 << choice.point), choice.depth.min(empties));
                Thought {
                    point,
                    score: Some(choice.score),
                    depth,
                    line: self.line(discs, choice.point, depth),
                }
            }
            None => Thought::at_a_glance(othello::point(1 << moves[0].point)),
        }
    }

    /// The score for the side to move, who may have to pass, by a search to one depth.
    pub fn score(&mut self, board: Board, depth: i32) -> i32 {
        let node = Node::new(board.into(), &self.search.evaluator);
        self.search.node(&node, depth, Window::OPEN, &mut Effort::of_nodes(u64::MAX)).unwrap_or_default()
    }

    /// Follows what the table holds for best.
    fn line(&self, mut discs: Discs, first: usize, depth: i32) -> Vec<Move> {
        let (mut line, mut next) = (Vec::new(), Some(first));
        while let Some(square) = next.filter(|_| line.len() < Report::LONGEST_LINE.min(depth as usize)) {
            line.push(othello::point(1 << square).into());
            discs = discs.play(square);
            if discs.moves() == 0 && discs.pass().moves() != 0 {
                line.push(Move::Pass);
                discs = discs.pass();
            }
            let best = self.search.table.get(discs.key()).and_then(|entry| entry.best());
            next = best.filter(|&square| discs.moves() >> (square % 64) & 1 == 1);
        }
        line
    }
}
