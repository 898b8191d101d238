//! Othello's moves, worked out in two lanes at once.
//!
//! One lane holds the board and the other holds it turned by half a circle. So shifts and carries towards
//! higher bits, which cover four directions, cover the other four as well.

use arena_sdk::othello::Board;
use bytemuck::cast;
use wide::{u8x16, u64x2};

const INNER_COLUMNS: u64 = 0x7e7e_7e7e_7e7e_7e7e;

/// For each square, in both lanes: the square itself, and the squares beyond it in each of four directions.
static RAYS: [(u64x2, [u64x2; 4]); 64] = {
    const fn ray(square: usize, columns: i32, rows: i32) -> u64 {
        let (column, row) = (square as i32 % 8 + columns, square as i32 / 8 + rows);
        if column < 0 || column > 7 || row > 7 {
            return 0;
        }
        1 << (8 * row + column) | ray((8 * row + column) as usize, columns, rows)
    }
    const fn both(square: usize, columns: i32, rows: i32) -> u64x2 {
        u64x2::from_array([ray(square, columns, rows), ray(63 - square, columns, rows)])
    }
    let none = u64x2::from_array([0; 2]);
    let (mut rays, mut square) = ([(none, [none; 4]); 64], 0);
    while square < 64 {
        let beyond = [both(square, 1, 0), both(square, -1, 1), both(square, 0, 1), both(square, 1, 1)];
        rays[square] = (u64x2::from_array([1 << square, 1 << (63 - square)]), beyond);
        square += 1;
    }
    rays
};

/// As the side to move sees them. A square is a number from 0 to 63.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Discs {
    own: u64x2,
    opponent: u64x2,
}

/// The discs that a move turns over.
#[derive(Clone, Copy)]
pub struct Flips(u64x2);

impl Flips {
    #[inline(always)]
    pub fn bits(self) -> u64 {
        self.0.to_array()[0]
    }
}

impl From<Board> for Discs {
    fn from(board: Board) -> Discs {
        let lanes = |bits: u64| u64x2::from_array([bits, bits.reverse_bits()]);
        Discs { own: lanes(board.own), opponent: lanes(board.opponent) }
    }
}

impl Discs {
    #[inline(always)]
    pub fn board(self) -> Board {
        Board { own: self.own.to_array()[0], opponent: self.opponent.to_array()[0] }
    }

    #[inline(always)]
    pub fn empty(self) -> u64 {
        !(self.own | self.opponent).to_array()[0]
    }

    #[inline(always)]
    pub fn moves(self) -> u64 {
        let inner = self.opponent & u64x2::splat(INNER_COLUMNS);
        let reached = |through: u64x2, step: u32| {
            let pairs = through & (through << step);
            let mut run = through & (self.own << step);
            run |= through & (run << step);
            run |= pairs & (run << (2 * step));
            run |= pairs & (run << (2 * step));
            run << step
        };
        // Along a row, a carry runs through the opponent's discs by itself.
        let along_rows = (inner + (inner & (self.own << 1))) & !inner;
        let reached = along_rows | reached(inner, 7) | reached(self.opponent, 8) | reached(inner, 9);
        united(reached).to_array()[0] & self.empty()
    }

    /// None are flipped if the square, which must be empty, is no move.
    #[inline(always)]
    pub fn flips(self, square: usize) -> Flips {
        let (zero, one) = (u64x2::splat(0), u64x2::splat(1));
        let along = |ray: u64x2| {
            let stop = ((self.opponent | !ray) + one) & ray & self.own;
            (stop - one) & ray & !stop.simd_eq(zero)
        };
        let [a, b, c, d] = RAYS[square % 64].1;
        Flips(united(along(a) | along(b) | along(c) | along(d)))
    }

    #[inline(always)]
    pub fn after(self, square: usize, Flips(flips): Flips) -> Discs {
        Discs { own: self.opponent ^ flips, opponent: self.own | flips | RAYS[square % 64].0 }
    }

    #[inline(always)]
    pub fn play(self, square: usize) -> Discs {
        self.after(square, self.flips(square))
    }

    #[inline(always)]
    pub fn pass(self) -> Discs {
        Discs { own: self.opponent, opponent: self.own }
    }

    /// The lead of the side to move, if the game ended here. The winner gets the empty squares.
    #[inline]
    pub fn final_lead(self) -> i32 {
        let Board { own, opponent } = self.board();
        let lead = own.count_ones() as i32 - opponent.count_ones() as i32;
        lead + lead.signum() * self.empty().count_ones() as i32
    }

    #[inline]
    pub fn key(self) -> u64 {
        let mix = |bits: u64| (bits ^ bits >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let Board { own, opponent } = self.board();
        mix(mix(mix(own)) ^ opponent)
    }
}

/// Gives each lane what the other has found too.
#[inline(always)]
fn united(lanes: u64x2) -> u64x2 {
    const BACKWARDS: u8x16 = u8x16::from_array([15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0]);
    const TO_LOW: u8x16 = u8x16::from_array([0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15]);
    const TO_HIGH: u8x16 =
        u8x16::from_array([0, 128, 64, 192, 32, 160, 96, 224, 16, 144, 80, 208, 48, 176, 112, 240]);
    let bytes: u64x2 = cast(cast::<_, u8x16>(lanes).shuffle(BACKWARDS));
    let halves = |bytes: u64x2| cast::<_, u8x16>(bytes) & u8x16::splat(15);
    lanes | cast::<_, u64x2>(TO_HIGH.shuffle(halves(bytes)) | TO_LOW.shuffle(halves(bytes >> 4)))
}
