//! The groups of squares that the evaluation looks at, and their contents as numbers.
//!
//! A group's code has a digit in base three for each square: 1 for the side to move, -1 for its opponent and
//! 0 if it is empty. So handing over the move changes the sign, and a flipped disc adds a constant.

use arena_sdk::Point;
use arena_sdk::othello::Board;
use wide::i16x8;

use crate::loops::each;

/// One place of each pattern. Its images under the board's symmetries share its weights.
const PATTERNS: [&str; 11] = [
    "a1 b1 c1 d1 e1 f1 g1 h1 b2 g2",
    "a1 b1 c1 d1 e1 a2 b2 c2 d2 e2",
    "a1 b1 c1 a2 b2 c2 a3 b3 c3",
    "a2 b2 c2 d2 e2 f2 g2 h2",
    "a3 b3 c3 d3 e3 f3 g3 h3",
    "a4 b4 c4 d4 e4 f4 g4 h4",
    "a1 b2 c3 d4 e5 f6 g7 h8",
    "b1 c2 d3 e4 f5 g6 h7",
    "c1 d2 e3 f4 g5 h6",
    "d1 e2 f3 g4 h5",
    "e1 f2 g3 h4",
];
pub const GROUPS: usize = 46;
/// The sum of 3 to the power of each pattern's length.
pub const CODES: usize = 167_265;

/// The code of each group.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Codes([i16x8; GROUPS.div_ceil(8)]);

pub struct Patterns {
    /// What a disc of the side to move adds, by square.
    digits: [Codes; 64],
    /// Where each group's code 0 lies, among the codes of all patterns.
    zeros: [i32; GROUPS],
}

fn points(pattern: &str) -> Vec<Point> {
    pattern.split(' ').filter_map(|name| name.parse().ok()).collect()
}

fn images(points: &[Point]) -> [Vec<Point>; 8] {
    std::array::from_fn(|symmetry| points.iter().map(|point| point.images(8)[symmetry]).collect())
}

fn set_of(points: &[Point]) -> u64 {
    points.iter().map(|point| 1 << point.index(8)).sum()
}

impl Default for Patterns {
    fn default() -> Patterns {
        let (mut digits, mut zeros, mut first) = ([[0i16; GROUPS.next_multiple_of(8)]; 64], [0; GROUPS], 0);
        let mut groups = Vec::new();
        for pattern in PATTERNS.map(points) {
            let count = 3i32.pow(pattern.len() as u32);
            for image in images(&pattern) {
                if groups.contains(&set_of(&image)) {
                    continue;
                }
                for (point, place) in image.iter().zip(0..) {
                    digits[point.index(8)][groups.len()] = 3i16.pow(place);
                }
                zeros[groups.len()] = first + count / 2;
                groups.push(set_of(&image));
            }
            first += count;
        }
        Patterns { digits: digits.map(|digits| Codes(bytemuck::cast(digits))), zeros }
    }
}

impl Patterns {
    pub fn codes(&self, board: Board) -> Codes {
        let (own, opponent) = (self.sum(board.own), self.sum(board.opponent));
        Codes(std::array::from_fn(|part| own.0[part] - opponent.0[part]))
    }

    /// The codes after a move, as the opponent sees them. Sums may wrap on the way.
    #[inline(always)]
    pub fn after(&self, codes: &Codes, square: usize, flips: u64) -> Codes {
        let (placed, flipped) = (&self.digits[square % 64], self.sum(flips));
        Codes(std::array::from_fn(|part| {
            -(codes.0[part] + placed.0[part] + flipped.0[part] + flipped.0[part])
        }))
    }

    #[inline(always)]
    fn sum(&self, squares: u64) -> Codes {
        let add = |sum: Codes, square: usize| {
            Codes(std::array::from_fn(|part| sum.0[part] + self.digits[square].0[part]))
        };
        each(squares).fold(Codes([i16x8::splat(0); _]), add)
    }

    /// Each group's place among the [`CODES`].
    #[inline(always)]
    pub fn places<'a>(&'a self, codes: &'a Codes) -> impl Iterator<Item = usize> + 'a {
        let codes: &[i16; GROUPS.next_multiple_of(8)] = bytemuck::cast_ref(&codes.0);
        codes.iter().zip(&self.zeros).map(|(&code, &zero)| (zero + i32::from(code)) as usize)
    }
}

impl Codes {
    #[inline]
    pub fn pass(&self) -> Codes {
        Codes(self.0.map(|part| -part))
    }
}

/// For each of the [`CODES`], the number of its weight. A code and its mirror image have the same one.
pub fn weight_numbers() -> Vec<u32> {
    let (mut numbers, mut count) = (Vec::<u32>::with_capacity(CODES), 0);
    for pattern in PATTERNS.map(points) {
        let is_mirror = |image: &Vec<Point>| *image != pattern && set_of(image) == set_of(&pattern);
        let mirror = images(&pattern).into_iter().find(is_mirror).unwrap_or_else(|| pattern.clone());
        // The mirror image of each code, built up a digit at a time.
        let mut mirrored = vec![0usize];
        for place in mirror.iter().filter_map(|point| pattern.iter().position(|other| other == point)) {
            let (known, digit) = (mirrored.len(), 3usize.pow(place as u32));
            (0..2 * known).for_each(|code| mirrored.push(mirrored[code] + digit));
        }
        let first = numbers.len();
        for (code, image) in mirrored.into_iter().enumerate() {
            numbers.push(if image < code { numbers[first + image] } else { count });
            count += u32::from(image >= code);
        }
    }
    numbers
}
