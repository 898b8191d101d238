//! The expected final lead, as a sum of weights that `bots/trainer` learns.

use super::discs::Discs;
use super::patterns::{self, CODES, Codes, Patterns};

/// One disc, in a score. A weight is stored in eighths.
pub const DISC: i32 = 64;
pub const STORED_DISC: i32 = 8;
pub const PHASES: usize = 5;
/// After the patterns' weights come those for the number of moves of each side, and of empty squares.
pub const COUNTS: usize = 3 * 64;

/// A byte for each weight, phase after phase.
pub const LEARNED: &[u8] = include_bytes!("../../learned/othello.bin");

/// The last few empty squares are solved, and need no phase.
#[inline]
pub fn phase(empties: u32) -> usize {
    const BY_EMPTIES: [u8; 16] = [0, 0, 0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 4, 4, 4];
    BY_EMPTIES[empties as usize / 4 % 16].into()
}

/// Places among the [`COUNTS`].
#[inline(always)]
pub fn counts(discs: Discs, moves: u64) -> [usize; 3] {
    let count = |squares: u64| squares.count_ones() as usize % 64;
    [count(moves), 64 + count(discs.pass().moves()), 128 + count(discs.empty())]
}

pub struct Evaluator {
    pub patterns: Patterns,
    phases: Vec<Phase>,
}

struct Phase {
    /// So long that a remainder can stand in for a check of bounds.
    by_code: Box<[i8; CODES.next_power_of_two()]>,
    by_count: [i8; COUNTS],
}

impl Evaluator {
    pub fn new(weights: &[u8]) -> Evaluator {
        let numbers = patterns::weight_numbers();
        let phase = |weights: &[u8]| {
            let (by_number, by_count) = weights.split_at(weights.len() - COUNTS);
            let mut phase =
                Phase { by_code: bytemuck::zeroed_box(), by_count: bytemuck::pod_read_unaligned(by_count) };
            for (weight, &number) in phase.by_code.iter_mut().zip(&numbers) {
                *weight = by_number[number as usize].cast_signed();
            }
            phase
        };
        Evaluator {
            patterns: Patterns::default(),
            phases: weights.chunks(weights.len() / PHASES).map(phase).collect(),
        }
    }

    /// For the side to move.
    #[inline]
    pub fn value(&self, discs: Discs, codes: &Codes) -> i32 {
        let moves = discs.moves();
        if moves != 0 { self.sum(discs, codes, moves) } else { self.value_of_a_pass(discs, codes) }
    }

    #[cold]
    fn value_of_a_pass(&self, discs: Discs, codes: &Codes) -> i32 {
        match discs.pass().moves() {
            0 => discs.final_lead() * DISC,
            moves => -self.sum(discs.pass(), &codes.pass(), moves),
        }
    }

    #[inline(always)]
    fn sum(&self, discs: Discs, codes: &Codes, moves: u64) -> i32 {
        let Phase { by_code, by_count } = &self.phases[phase(discs.empty().count_ones())];
        let of_patterns: i32 =
            self.patterns.places(codes).map(|place| i32::from(by_code[place % by_code.len()])).sum();
        let of_counts: i32 = counts(discs, moves).into_iter().map(|place| i32::from(by_count[place])).sum();
        ((of_patterns + of_counts) * (DISC / STORED_DISC)).clamp(-63 * DISC, 63 * DISC)
    }
}
