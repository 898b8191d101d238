//! Line patterns, kept up move by move.
//!
//! An empty cell has a pattern along each of the four axes: a number that says what lies within `reach`
//! on either side. A stone adds a constant to the patterns round it, and taking it back subtracts that.
//! The patterns of a taken cell stand still, and are right again by the time that it is empty.

use arena_sdk::{Color, Point};

use super::cells::CELLS;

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
    size: u8,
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
            size,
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
        for axis in 0..4 {
            let Place { line, bit } = self.places[cell % CELLS][axis];
            self.empty[axis][usize::from(line) % 64] ^= 1 << (usize::from(bit) + LONGEST_REACH);
            for (neighbour, bit) in self.neighbours(cell, axis) {
                let addition = self.additions[color.index()][bit % 16];
                let pattern = &mut self.patterns[neighbour][axis];
                let old = *pattern;
                *pattern = if PUT { old + addition } else { old - addition };
                changed(neighbour, axis, old as usize, *pattern as usize);
            }
        }
    }

    /// Tells `changed` what [`Lines::toggle`] would on putting the stone down, and changes nothing.
    #[inline(always)]
    pub fn preview(&self, cell: usize, color: Color, mut changed: impl FnMut(usize, usize, usize)) {
        for axis in 0..4 {
            for (neighbour, bit) in self.neighbours(cell, axis) {
                let old = self.patterns[neighbour][axis];
                changed(neighbour, old as usize, (old + self.additions[color.index()][bit % 16]) as usize);
            }
        }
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
        self.neighbours(cell, axis).map(move |(neighbour, bit)| {
            (neighbour, (pattern + self.additions[color.index()][(2 * LONGEST_REACH - bit) % 16]) as usize)
        })
    }

    /// The empty cells within reach along an axis, and their bits.
    #[inline(always)]
    fn neighbours(&self, cell: usize, axis: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
        let Place { line, bit } = self.places[cell % CELLS][axis];
        let mut bits = self.empty[axis][usize::from(line) % 64] >> bit & self.within_reach;
        let (columns, rows) = AXES[axis];
        let step = (rows * self.size as i8 + columns) as usize;
        let first = cell + CELLS - LONGEST_REACH * step;
        std::iter::from_fn(move || {
            let bit = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(((first + bit * step) % CELLS, bit))
        })
    }
}
