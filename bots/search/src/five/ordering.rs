//! In which order moves are tried, and how much less deeply than the first.

use arena_sdk::Color;

use super::board::Board;
use super::cells::{CELLS, CellSet};
use super::evaluation::Evaluator;
use super::network::UNIT;
use super::search::PLY;

/// The most that a cell's history adds to its merit.
const HISTORY_LIMIT: i32 = 2 * UNIT;

/// What has refuted other moves of late is likely to do so again.
pub struct History([[i16; CELLS]; 2]);

impl Default for History {
    fn default() -> History {
        History([[0; CELLS]; 2])
    }
}

impl History {
    /// Moves a cell's standing towards the limit, or with a `depth` below zero away from it.
    pub fn note(&mut self, color: Color, cell: usize, depth: i32) {
        let standing = &mut self.0[color.index()][cell % CELLS];
        let change = (depth * 16 / PLY).clamp(-HISTORY_LIMIT / 2, HISTORY_LIMIT / 2);
        *standing += (change - i32::from(*standing) * change.abs() / HISTORY_LIMIT) as i16;
    }
}

/// The moves of all the nodes from the root down, in one stack. Each is a merit above the number of a cell.
#[derive(Default)]
pub struct MoveStack(Vec<i32>);

/// One node's moves, at the top of the stack.
pub struct Moves {
    first: usize,
    next: usize,
    best_merit: i32,
}

impl MoveStack {
    pub fn push(
        &mut self,
        cells: CellSet,
        board: &Board,
        evaluator: &mut Evaluator,
        history: &History,
    ) -> Moves {
        let (first, merit) = (self.0.len(), evaluator.merits(board));
        let history = &history.0[board.to_move().index()];
        let entry =
            |cell: usize| (merit(cell) + i32::from(history[cell % CELLS])) * CELLS as i32 + cell as i32;
        self.0.extend(cells.iter().map(entry));
        Moves { first, next: first, best_merit: i32::MIN }
    }

    /// The best move not yet taken, and by how much to reduce its search. Most nodes take few, so they are not sorted.
    #[inline]
    pub fn take(&mut self, moves: &mut Moves) -> Option<(usize, i32)> {
        let rest = &mut self.0[moves.next..];
        let best = rest.iter().copied().max()?;
        rest.swap(0, rest.iter().position(|&entry| entry == best)?);
        let (merit, rank) = (best >> CELLS.ilog2(), moves.next - moves.first);
        moves.best_merit = moves.best_merit.max(merit);
        moves.next += 1;
        Some((best as usize % CELLS, reduction(moves.best_merit - merit, rank)))
    }

    /// The moves that were taken before the last.
    pub fn passed_over(&self, moves: &Moves) -> impl Iterator<Item = usize> {
        self.0[moves.first..moves.next].iter().rev().skip(1).map(|&entry| entry as usize % CELLS)
    }

    pub fn pop(&mut self, moves: Moves) {
        self.0.truncate(moves.first);
    }
}

/// A move loses depth by how far its merit is below the best, and by how many stand before it.
fn reduction(shortfall: i32, rank: usize) -> i32 {
    let doublings_in_halves = ((rank + 1) * (rank + 1)).ilog2() as i32;
    shortfall * PLY / UNIT + doublings_in_halves * PLY / 5
}
