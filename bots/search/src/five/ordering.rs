//! In which order moves are tried, and how much less deeply than the first.

use arena_sdk::Color;
use bytemuck::cast;
use wide::u32x4;

use super::board::Board;
use super::cells::{CELLS, CellSet};
use super::evaluation::Evaluator;
use super::network::UNIT;
use crate::loops::unrolled;

/// Depth is counted in fractions of a ply.
pub const PLY: i32 = 16;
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
pub struct MoveStack(Vec<Block>);

/// A node's last block is filled up with [`NO_MOVE`].
type Block = [i32; BLOCK];
const BLOCK: usize = 16;
const NO_MOVE: i32 = i32::MIN;

/// One node's moves, at the top of the stack.
pub struct Moves {
    first_block: usize,
    count: usize,
    taken: usize,
    last_taken: i32,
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
        let (first_block, count, merit) = (self.0.len(), cells.count(), evaluator.merits(board));
        let history = &history.0[board.to_move().index()];
        self.0.resize(first_block + count.div_ceil(BLOCK), [NO_MOVE; _]);
        unrolled(
            cells.iter().zip(self.0[first_block..].as_flattened_mut()),
            #[inline(always)]
            |(cell, entry)| {
                *entry = (merit(cell) + i32::from(history[cell % CELLS])) * CELLS as i32 + cell as i32;
            },
        );
        Moves { first_block, count, taken: 0, last_taken: i32::MAX, best_merit: i32::MIN }
    }

    /// The best move not yet taken, and by how much to reduce its search. Most nodes take few, so they are not sorted.
    #[inline]
    pub fn take(&self, moves: &mut Moves) -> Option<(usize, i32)> {
        if moves.taken == moves.count {
            return None;
        }
        // Subtracting wraps round, so that the entry next below the last comes out highest.
        let last = u32x4::splat(moves.last_taken.cast_unsigned());
        let highest = self.0[moves.first_block..].iter().fold(u32x4::splat(0), |highest, &block| {
            let [a, b, c, d] = cast::<_, [u32x4; 4]>(block).map(|entries| entries - last);
            highest.max(a.max(b).max(c.max(d)))
        });
        let [a, b, c, d] = highest.to_array();
        let best = moves.last_taken.wrapping_add_unsigned(a.max(b).max(c.max(d)));
        let (merit, rank) = (best >> CELLS.ilog2(), moves.taken);
        (moves.taken, moves.last_taken, moves.best_merit) = (rank + 1, best, moves.best_merit.max(merit));
        Some((best as usize % CELLS, reduction(moves.best_merit - merit, rank)))
    }

    /// The moves that were taken before the last, in any order.
    pub fn passed_over(&self, moves: &Moves) -> impl Iterator<Item = usize> {
        let entries = self.0[moves.first_block..].as_flattened().iter();
        entries
            .filter(|&&entry| entry > moves.last_taken)
            .take(moves.taken.saturating_sub(1))
            .map(|&entry| entry as usize % CELLS)
    }

    pub fn pop(&mut self, moves: Moves) {
        self.0.truncate(moves.first_block);
    }
}

/// A move loses depth by how far its merit is below the best, and by how many stand before it.
fn reduction(shortfall: i32, rank: usize) -> i32 {
    let doublings_in_halves = ((rank + 1) * (rank + 1)).ilog2() as i32;
    shortfall * PLY / UNIT + doublings_in_halves * PLY / 5
}
