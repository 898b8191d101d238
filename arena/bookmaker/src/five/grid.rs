//! The board inside a border, as one row of cells.

use arena_rules::Point;

use super::shapes::NEIGHBOURS;

const WIDTH: usize = 32;
pub const CELLS: usize = WIDTH * WIDTH;
/// Cells around the board, so that every point has all its neighbours.
const BORDER: usize = 4;
const STEPS: [isize; 4] = [1, WIDTH as isize, WIDTH as isize + 1, WIDTH as isize - 1];
pub const IN_LINE: usize = STEPS.len() * NEIGHBOURS.len();

/// A place in the bordered board.
pub type Cell = usize;

pub fn cell(point: Point) -> Cell {
    (usize::from(point.row) + BORDER) * WIDTH + usize::from(point.column) + BORDER
}

pub fn point(cell: Cell) -> Point {
    Point::new((cell % WIDTH - BORDER) as u8, (cell / WIDTH - BORDER) as u8)
}

/// The cell in one of the `IN_LINE` places that are in line with this one. It has this one as its
/// neighbour number `index % 8` along line `index / 8`.
pub fn neighbour(at: Cell, index: usize) -> Cell {
    at.wrapping_add_signed(-STEPS[index / 8] * NEIGHBOURS[index % 8]) % CELLS
}
