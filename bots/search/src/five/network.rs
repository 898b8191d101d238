//! The weights of the small network that judges positions and moves. `bots/trainer` learns them.
//!
//! Each line pattern has a row of [`CHANNELS`] numbers for each colour. An empty cell sums the rows of its four
//! patterns, and what is above zero are its features. The features of all cells, summed, go through one hidden
//! layer to the position's value, and to weights that turn one cell's features into the merit of a move there.

use arena_sdk::{Color, Game, Point};
use bytemuck::{Pod, Zeroable, cast};
use wide::{i16x8, i32x4, i32x8};

use super::lines;
use crate::loops::unrolled;

pub const REACH: usize = 4;
pub const SIDES: usize = lines::side_count(REACH);
/// A pattern and its mirror image share a row.
pub const ROWS: usize = SIDES * (SIDES + 1) / 2;
pub const CHANNELS: usize = 16;
/// Of a cell's features, which are both colours' channels, and of the hidden layer.
pub const WIDTH: usize = 2 * CHANNELS;
/// Kinds of distance from an earlier move.
pub const DISTANCES: usize = 28;

/// What 1.0 is stored as, in a row.
pub const FEATURE_UNIT: i32 = 128;
/// In a layer's inputs, outputs and biases, and in a score or a merit, where 1.0 is a factor of e in the odds.
pub const UNIT: i32 = 256;
/// In a layer's weights.
pub const WEIGHT_UNIT: i32 = 4096;

/// A file of weights, in little-endian order. All is as the side to move sees it: its own channels come first.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Weights {
    pub rows: [[i16; CHANNELS]; ROWS],
    /// Never above zero, so that a cell far from all stones has no features.
    pub cell_bias: [i16; CHANNELS],
    /// By the colour to move.
    pub heads: [Head; 2],
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Head {
    /// By input, and then by output. The last row is the biases.
    pub hidden: [[i16; WIDTH]; WIDTH + 1],
    pub policy: [[i16; WIDTH]; WIDTH + 1],
    pub value: [i16; WIDTH + 1],
    /// The merit of a move at each distance from the last move, and from the one before.
    pub nearness: [[i16; DISTANCES]; 2],
}

/// Renju has weights of its own, since its colours differ.
pub fn learned(game: Game) -> &'static [u8] {
    match game {
        Game::Renju => include_bytes!("../../learned/renju.bin"),
        _ => include_bytes!("../../learned/gomoku.bin"),
    }
}

/// For each pattern, the row of each colour.
pub fn rows_by_pattern() -> Vec<[usize; 2]> {
    let sides: Vec<_> = lines::sides(REACH).collect();
    let swapped =
        |side: &[Option<Color>]| side.iter().map(|stone| stone.map(|color| !color)).collect::<Vec<_>>();
    let swapped: Vec<usize> = sides
        .iter()
        .filter_map(|side| Some(swapped(side)).and_then(|side| sides.iter().position(|other| *other == side)))
        .collect();
    let row = |one: usize, other: usize| one.max(other) * (one.max(other) + 1) / 2 + one.min(other);
    let pairs = (0..SIDES).flat_map(|before| (0..SIDES).map(move |after| (before, after)));
    pairs.map(|(before, after)| [row(before, after), row(swapped[before], swapped[after])]).collect()
}

/// One of [`DISTANCES`].
#[inline]
pub fn distance(one: Point, other: Point) -> usize {
    let [columns, rows] =
        [one.column.abs_diff(other.column), one.row.abs_diff(other.row)].map(|gap| usize::from(gap.min(6)));
    columns.max(rows) * (columns.max(rows) + 1) / 2 + columns.min(rows)
}

pub type Vector = [i16x8; WIDTH / 8];

#[inline(always)]
pub fn dot(one: &Vector, other: &Vector) -> i32 {
    ((one[0].dot(other[0]) + one[1].dot(other[1])) + (one[2].dot(other[2]) + one[3].dot(other[3])))
        .reduce_add()
}

/// A square layer, laid out so that one instruction takes two inputs to four outputs.
pub struct Layer {
    /// Were its length known, the compiler would load every weight before it used the first.
    weights: Vec<[i16x8; WIDTH / 4]>,
    biases: [i32x4; WIDTH / 4],
}

impl Layer {
    pub fn new(stored: &[[i16; WIDTH]; WIDTH + 1]) -> Layer {
        let lanes = |pair: usize, four: usize| {
            i16x8::from_array(std::array::from_fn(|lane| stored[2 * pair + lane % 2][4 * four + lane / 2]))
        };
        Layer {
            weights: (0..WIDTH / 2).map(|pair| std::array::from_fn(|four| lanes(pair, four))).collect(),
            biases: cast(stored[WIDTH].map(|bias| i32::from(bias) * WEIGHT_UNIT)),
        }
    }

    #[inline]
    pub fn apply(&self, inputs: Vector) -> Vector {
        let mut sums = self.biases;
        unrolled(
            cast::<_, [i32; WIDTH / 2]>(inputs).iter().zip(&self.weights),
            #[inline(always)]
            |(&pair, weights)| {
                let pair: i16x8 = cast(i32x4::splat(pair));
                for (sum, weights) in sums.iter_mut().zip(weights) {
                    *sum += pair.dot(*weights);
                }
            },
        );
        let sums: [i32x8; WIDTH / 8] = cast(sums.map(|sum| sum >> WEIGHT_UNIT.ilog2()));
        sums.map(i16x8::from_i32x8_saturate)
    }
}
