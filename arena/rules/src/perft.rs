//! Counting Othello's games, which tests the move generator and times it.

use crate::othello::{Board, squares};

impl Board {
    /// Counts the leaves at a depth. A forced pass is a ply; a game that ends earlier is one leaf.
    pub fn perft(self, depth: u32) -> u64 {
        if depth == 0 {
            return 1;
        }
        match self.moves() {
            moves if depth == 1 => u64::from(moves.count_ones()).max(1),
            0 if self.pass().moves() == 0 => 1,
            0 => self.pass().perft(depth - 1),
            moves => squares(moves).map(|square| self.play(square).perft(depth - 1)).sum(),
        }
    }
}
