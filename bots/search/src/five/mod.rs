//! Gomoku, standard Gomoku and Renju.

mod board;
pub mod cells;
mod evaluation;
mod forcing;
pub mod lines;
mod main_line;
mod nearness;
pub mod network;
mod ordering;
mod search;
pub mod shapes;
#[cfg(test)]
mod tests;
mod threats;

use arena_sdk::{Point, Position, Rng, Variant};

use crate::deepening::{RootMove, deepen};
use crate::effort::Effort;
use crate::table::Table;
use crate::{Style, Thought};
use board::Board;
use cells::CellSet;
use evaluation::Evaluator;
use forcing::Attack;
use network::Weights;
use search::Search;
pub use search::{WIN, is_proven};
use threats::Situation;

/// Of the logarithm of the odds of a win. A proven win is [`WIN`] less the plies until the five.
pub fn in_hundredths(score: i32, position: &Position) -> i32 {
    if is_proven(score) {
        score + score.signum() * position.stones().count() as i32
    } else {
        score * 100 / network::UNIT
    }
}

pub struct Engine {
    search: Box<Search>,
}

impl Engine {
    pub fn new(variant: Variant, table_bytes: usize) -> Engine {
        let mut weights: Box<Weights> = bytemuck::zeroed_box();
        bytemuck::bytes_of_mut(&mut *weights).copy_from_slice(network::learned(variant.game()));
        Engine::with_weights(variant, &weights, table_bytes)
    }

    pub fn with_weights(variant: Variant, weights: &Weights, table_bytes: usize) -> Engine {
        let search =
            Search::new(Board::new(variant), Evaluator::new(variant, weights), Table::new(table_bytes));
        Engine { search: Box::new(search) }
    }

    /// `moves` are those that led to the position, as far as they are known. The game must not be over.
    pub fn think(
        &mut self,
        position: &Position,
        moves: &[Point],
        style: &Style,
        rng: &mut Rng,
        effort: &mut Effort,
    ) -> Thought {
        let search = &mut *self.search;
        search.board.set_up(position, moves);
        search.sees_fours = style.sees_fours;
        let situation = threats::situation(&search.board, search.board.survey());
        let overlooks = situation == Situation::Threatened && rng.fraction() < style.oversight;
        let cells = match situation {
            Situation::Wins { cell, plies } => {
                return self.thought(cell, self.search.win_in(plies), plies, effort);
            }
            Situation::MustBlock(cell) | Situation::Loses(cell) => CellSet::from_iter([cell]),
            Situation::Threatened if overlooks => {
                search.board.surroundings_of_all() & !threats::defences(&search.board)
            }
            Situation::Threatened => threats::answers(&search.board),
            Situation::Free => search.board.surroundings_of_all(),
        };
        let order = search.begin(playable(&search.board, cells));
        if style.sees_threes
            && order.len() > 1
            && let Some(win) = Attack::at_the_root(&mut search.board, effort)
        {
            return self.thought(win.cell, self.search.win_in(win.plies), win.plies, effort);
        }
        let width = if overlooks { 1 } else { style.width };
        let mut moves: Vec<_> =
            order.iter().take(width).map(|&point| RootMove { point, bias: style.bias(rng) }).collect();
        let deepest = if moves.len() == 1 { style.depth.min(2) } else { style.depth };
        match deepen(search, &mut moves, 1..=deepest, effort) {
            Some(choice) => self.thought(choice.point, choice.score, choice.depth, effort),
            None => Thought::at_a_glance(search.board.point(order[0])),
        }
    }

    /// What the network says for the side to move, without any search.
    pub fn value(&mut self, position: &Position, moves: &[Point]) -> i32 {
        self.search.board.set_up(position, moves);
        self.search.evaluator.value(&self.search.board)
    }

    /// Whether the side to move neither wins by fours nor must block one, nor is lost to a fork.
    pub fn has_a_choice(&mut self, position: &Position, moves: &[Point]) -> bool {
        let board = &mut self.search.board;
        board.set_up(position, moves);
        let is_open = match threats::situation(board, board.survey()) {
            Situation::Free => true,
            Situation::Threatened => !threats::answers(board).is_empty(),
            _ => false,
        };
        is_open && Attack::new(u32::MAX, &mut Effort::of_nodes(30)).by_fours(board).is_none()
    }

    fn thought(&mut self, cell: usize, score: i32, depth: i32, effort: &mut Effort) -> Thought {
        let proof = (score > 0 && is_proven(score)).then_some(effort);
        let line = main_line::starting_with(cell, &mut self.search, proof);
        Thought { point: self.search.board.point(cell), score: Some(score), depth, line }
    }
}

/// Those of the cells that are legal. If none is: the legal ones near the stones, or the centre, or any.
fn playable(board: &Board, cells: CellSet) -> CellSet {
    let size = board.variant().size();
    let centre = CellSet::from_iter([Point::new(size / 2, size / 2).index(size)]);
    let legal = |cells: CellSet| {
        (cells & board.empty()).iter().filter(|&cell| !board.is_foul(cell, board.to_move())).collect()
    };
    let choices = [cells, board.surroundings_of_all(), centre, board.empty()];
    choices.into_iter().map(legal).find(|cells: &CellSet| !cells.is_empty()).unwrap_or_default()
}
