//! A node's moves, taken best first.

use crate::loops::each;

const MOST: usize = 64;

/// Each entry is a merit above the number of a square.
pub struct Moves {
    entries: [i32; MOST],
    left: usize,
}

impl Moves {
    #[inline(always)]
    pub fn new(squares: u64, mut merit: impl FnMut(usize) -> i32) -> Moves {
        let mut moves = Moves { entries: [0; MOST], left: 0 };
        for square in each(squares) {
            moves.entries[moves.left % MOST] = merit(square) * 64 + square as i32;
            moves.left += 1;
        }
        moves
    }

    /// Most nodes take only the first, so they are not sorted.
    #[inline(always)]
    pub fn take(&mut self) -> Option<usize> {
        self.left = self.left.checked_sub(1)?;
        let mut best = self.entries[self.left % MOST];
        for entry in &mut self.entries[..self.left % MOST] {
            (best, *entry) = (best.max(*entry), best.min(*entry));
        }
        Some(best as usize % 64)
    }
}
