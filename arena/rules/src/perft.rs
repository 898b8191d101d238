//! Counting Othello's games, which tests the move generator and times it.

use crate::othello::{Board, squares};

/// How many 64-bit boards the processor's vectors hold, at best.
const LANES: usize = 4;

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
            moves if depth == 2 => quickest_replies(self, moves),
            moves => squares(moves).map(|square| self.play(square).perft(depth - 1)).sum(),
        }
    }
}

fn quickest_replies(board: Board, moves: u64) -> u64 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt") {
        #[target_feature(enable = "avx2,popcnt")]
        fn with_wide_vectors(board: Board, moves: u64) -> u64 {
            replies(board, moves)
        }
        #[expect(unsafe_code, reason = "the processor has just said that it has these instructions")]
        return unsafe { with_wide_vectors(board, moves) };
    }
    replies(board, moves)
}

/// To all of these moves, with a pass or the end as one. They are played side by side, so that the compiler
/// can use vectors.
#[inline(always)]
fn replies(board: Board, moves: u64) -> u64 {
    let (mut count, mut rest) = (0, moves);
    while rest != 0 {
        let (mut batch, mut answers) = ([0; LANES], [0; LANES]);
        for square in &mut batch {
            *square = rest & rest.wrapping_neg();
            rest ^= *square;
        }
        for lane in 0..LANES {
            answers[lane] = board.play(batch[lane]).moves();
        }
        for lane in 0..LANES {
            count += u64::from(answers[lane].count_ones().max(1)) * u64::from(batch[lane] != 0);
        }
    }
    count
}

#[test]
fn replies_are_counted_alike_with_any_vectors_and_with_none() {
    let mut board = Board::START;
    while board.moves() | board.pass().moves() != 0 {
        let moves = board.moves();
        let one_by_one: u64 = squares(moves).map(|square| board.play(square).perft(1)).sum();
        assert_eq!([replies(board, moves), quickest_replies(board, moves)], [one_by_one; 2]);
        board = squares(moves).last().map_or(board.pass(), |square| board.play(square));
    }
}
