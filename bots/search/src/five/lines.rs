//! Line patterns, kept up move by move.
//!
//! An empty cell has a pattern along each of the four axes: a number that says what lies within `reach`
//! on either side. A stone adds a constant to the patterns round it, and taking it back subtracts that.
//! The patterns of a taken cell stand still, and are right again by the time that it is empty.

use arena_sdk::{Color, Point};

use super::cells::CELLS;
use crate::loops::{each, unrolled};

/// Columns and rows to the next point of each axis.
pub const AXES: [(i8, i8); 4] = [(1, 0), (0, 1), (1, 1), (-1, 1)];
const LONGEST_REACH: usize = 5;

/// How many different things one side of a pattern can show.
pub const fn side_count(reach: usize) -> usize {
    first_side(reach + 1)
}

/// Sides are numbered by how many points they have before the edge, and then by those points in base three.
const fn first_side(points: usize) -> usize {
    (3usize.pow(points as u32) - 1) / 2
}

/// The points of every side, nearest first, in the order of the sides' numbers.
pub fn sides(reach: usize) -> impl Iterator<Item = Vec<Option<Color>>> {
    const DIGITS: [Option<Color>; 3] = [None, Some(Color::Black), Some(Color::White)];
    (0..=reach as u32).flat_map(|points| {
        let side = move |code: usize| (0..points).map(|place| DIGITS[code / 3usize.pow(place) % 3]).collect();
        (0..3usize.pow(points)).map(side)
    })
}

/// Where a cell lies along an axis.
#[derive(Clone, Copy, Default)]
struct Place {
    line: u8,
    bit: u8,
}

/// A pattern is `before * side_count(reach) + after`.
#[derive(Clone)]
pub struct Lines {
    /// By axis and by the bits round a cell, sixteen to an axis: what to add to the cell, modulo [`CELLS`].
    steps: [usize; 64],
    /// Which of the bits round a cell are within reach. The cell itself is bit [`LONGEST_REACH`].
    within_reach: u32,
    /// By colour and by those bits: what a stone adds to that neighbour's pattern.
    additions: [[u32; 16]; 2],
    places: [[Place; 4]; CELLS],
    /// A mask of the empty cells of each line, by axis.
    empty: [[u32; 64]; 4],
    patterns: [[u32; 4]; CELLS],
}

impl Lines {
    pub fn new(size: u8, reach: usize) -> Lines {
        let sides = side_count(reach);
        let mut lines = Lines {
            steps: std::array::from_fn(|bit| {
                let (columns, rows) = AXES[bit / 16];
                let step = (rows * size as i8 + columns) as usize;
                CELLS + bit % 16 * step - LONGEST_REACH * step
            }),
            within_reach: 0,
            additions: [[0; 16]; 2],
            places: [Default::default(); CELLS],
            empty: [[0; 64]; 4],
            patterns: [[0; 4]; CELLS],
        };
        for distance in 1..=reach {
            // To a neighbour further along the axis, the stone lies before.
            for (bit, factor) in [(LONGEST_REACH + distance, sides), (LONGEST_REACH - distance, 1)] {
                lines.within_reach |= 1 << bit;
                for (additions, digit) in lines.additions.iter_mut().zip(1..) {
                    additions[bit] = digit * 3u32.pow(distance as u32 - 1) * factor as u32;
                }
            }
        }
        for point in (0..size).flat_map(|row| (0..size).map(move |column| Point::new(column, row))) {
            let (cell, Point { column, row }) = (point.index(size), point);
            let places = [(row, column), (column, row), (size + column - row, row), (column + row, row)];
            for (axis, ((line, bit), (columns, rows))) in places.into_iter().zip(AXES).enumerate() {
                let side = |sign: i8| {
                    let on_board =
                        |&step: &i8| point.offset(sign * step * columns, sign * step * rows, size).is_some();
                    first_side((1..=reach as i8).take_while(on_board).count())
                };
                lines.places[cell][axis] = Place { line, bit };
                lines.empty[axis][usize::from(line)] |= 1 << (usize::from(bit) + LONGEST_REACH);
                lines.patterns[cell][axis] = (side(-1) * sides + side(1)) as u32;
            }
        }
        lines
    }

    #[inline]
    pub fn patterns(&self, cell: usize) -> [usize; 4] {
        self.patterns[cell % CELLS].map(|pattern| pattern as usize)
    }

    /// Puts a stone on an empty cell or, with `!PUT`, takes the last one off again.
    /// `changed` gets each neighbour, its axis, and its old and new pattern.
    #[inline(always)]
    pub fn toggle<const PUT: bool>(
        &mut self,
        cell: usize,
        color: Color,
        mut changed: impl FnMut(usize, usize, usize, usize),
    ) {
        for (empty, Place { line, bit }) in self.empty.iter_mut().zip(self.places[cell % CELLS]) {
            empty[usize::from(line) % 64] ^= 1 << (usize::from(bit) + LONGEST_REACH);
        }
        let additions = &self.additions[color.index()];
        unrolled(
            each(self.neighbours(cell)),
            #[inline(always)]
            |bit| {
                let (neighbour, axis) = ((cell + self.steps[bit]) % CELLS, bit / 16);
                let pattern = &mut self.patterns[neighbour][axis];
                let old = *pattern;
                *pattern = if PUT { old + additions[bit % 16] } else { old - additions[bit % 16] };
                changed(neighbour, axis, old as usize, *pattern as usize);
            },
        );
    }

    /// Tells `changed` what [`Lines::toggle`] would on putting the stone down, and changes nothing.
    #[inline(always)]
    pub fn preview(&self, cell: usize, color: Color, mut changed: impl FnMut(usize, usize, usize)) {
        unrolled(
            each(self.neighbours(cell)),
            #[inline(always)]
            |bit| {
                let neighbour = (cell + self.steps[bit]) % CELLS;
                let old = self.patterns[neighbour][bit / 16];
                changed(neighbour, old as usize, (old + self.additions[color.index()][bit % 16]) as usize);
            },
        );
    }

    /// The empty cells within reach along an axis, each with the pattern that `cell` would have if this colour took it.
    #[inline]
    pub fn after_each_neighbour(
        &self,
        cell: usize,
        axis: usize,
        color: Color,
    ) -> impl Iterator<Item = (usize, usize)> {
        let pattern = self.patterns[cell % CELLS][axis];
        each(self.neighbours_along(cell, axis)).map(move |bit| {
            let addition = self.additions[color.index()][2 * LONGEST_REACH - bit % 16];
            ((cell + self.steps[bit]) % CELLS, (pattern + addition) as usize)
        })
    }

    /// The bits of the empty cells within reach.
    #[inline(always)]
    fn neighbours(&self, cell: usize) -> u64 {
        (0..4).fold(0, |bits, axis| bits | self.neighbours_along(cell, axis))
    }

    #[inline(always)]
    fn neighbours_along(&self, cell: usize, axis: usize) -> u64 {
        let Place { line, bit } = self.places[cell % CELLS][axis];
        u64::from(self.empty[axis][usize::from(line) % 64] >> bit & self.within_reach) << (16 * axis)
    }
}
