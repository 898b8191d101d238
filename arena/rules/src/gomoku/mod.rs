//! The board of Gomoku and Renju, with one bit mask for each row, column and diagonal.

mod lines;
mod renju;

pub use lines::MAX_SIZE;
pub use renju::Foul;

use crate::{Color, Point};
use lines::{Axis, Lines, Run};

/// Stones only: whose turn it is, and which rule applies, is up to the caller.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: u8,
    lines: [Lines; 2],
}

impl Board {
    /// # Panics
    /// If the size is above [`MAX_SIZE`].
    pub fn new(size: u8) -> Board {
        assert!(size <= MAX_SIZE, "a board has at most {MAX_SIZE} rows");
        Board { size, lines: [Lines::EMPTY; 2] }
    }

    pub fn stone(&self, point: Point) -> Option<Color> {
        Color::BOTH
            .into_iter()
            .find(|color| point.is_on_board(self.size) && self.lines[color.index()].has(point))
    }

    /// Puts a stone on an empty point of the board, or takes that same stone off again.
    #[inline]
    pub fn toggle(&mut self, point: Point, color: Color) {
        self.lines[color.index()].toggle(point);
    }

    /// The empty points, row by row.
    pub fn empty_points(&self) -> Vec<Point> {
        let mut points = Vec::with_capacity(usize::from(self.size).pow(2));
        for row in 0..self.size {
            let mut empty = self.empty_in(row);
            while empty != 0 {
                points.push(Point::new(empty.trailing_zeros() as u8, row));
                empty &= empty - 1;
            }
        }
        points
    }

    /// The one at this index of [`Board::empty_points`].
    pub fn nth_empty_point(&self, mut index: usize) -> Option<Point> {
        for row in 0..self.size {
            let empty = self.empty_in(row);
            match index.checked_sub(empty.count_ones() as usize) {
                Some(rest) => index = rest,
                None => {
                    let later = (0..index).fold(empty, |bits, _| bits & (bits - 1));
                    return Some(Point::new(later.trailing_zeros() as u8, row));
                }
            }
        }
        None
    }

    /// A bit for each column.
    #[inline]
    fn empty_in(&self, row: u8) -> u32 {
        !(self.lines[0].row(row) | self.lines[1].row(row)) & ((1 << self.size) - 1)
    }

    /// Whether a stone of this colour on the point is, or would be, one of five in a row.
    /// With `exactly`, six or more do not count.
    #[inline]
    pub fn makes_five(&self, point: Point, color: Color, exactly: bool) -> bool {
        self.five(point, color, exactly).is_some()
    }

    /// The stones of the row that [`Board::makes_five`] finds, or none.
    pub fn five_through(&self, point: Point, color: Color, exactly: bool) -> Vec<Point> {
        let Some((axis, run)) = self.five(point, color, exactly) else {
            return Vec::new();
        };
        (run.before + 1..run.after).map(|bit| axis.point_at(point, bit)).collect()
    }

    /// Why Renju forbids Black this empty point, if it does.
    pub fn foul(&self, point: Point) -> Option<Foul> {
        renju::foul(&self.lines[0], &self.lines[1], self.size, point)
    }

    #[inline]
    fn five(&self, point: Point, color: Color, exactly: bool) -> Option<(Axis, Run)> {
        let lines = &self.lines[color.index()];
        Axis::ALL
            .into_iter()
            .map(|axis| (axis, Run::through(lines.along(axis, point), axis.bit(point))))
            .find(|(_, run)| run.len() == 5 || (run.len() > 5 && !exactly))
    }
}
