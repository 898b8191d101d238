use std::fmt;

/// A point or square, counted from 0 at the top left. In text, `Point::new(7, 7)` is `h8`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Point {
    pub column: u8,
    pub row: u8,
}

impl Point {
    pub const fn new(column: u8, row: u8) -> Point {
        Point { column, row }
    }

    /// The point so many columns right and rows down, if that is on a board of this size.
    pub fn offset(self, columns: i8, rows: i8, size: u8) -> Option<Point> {
        let moved = Point::new(self.column.checked_add_signed(columns)?, self.row.checked_add_signed(rows)?);
        moved.is_on_board(size).then_some(moved)
    }

    pub const fn is_on_board(self, size: u8) -> bool {
        self.column < size && self.row < size
    }

    /// The point's place when a board of this size is laid out row by row.
    pub const fn index(self, size: u8) -> usize {
        self.row as usize * size as usize + self.column as usize
    }

    /// The point's images under the eight rotations and reflections of the board, itself first.
    pub fn images(self, size: u8) -> [Point; 8] {
        let (x, y) = (self.column, self.row);
        let (far_x, far_y) = (size - 1 - x, size - 1 - y);
        [(x, y), (far_x, y), (x, far_y), (far_x, far_y), (y, x), (far_y, x), (y, far_x), (far_y, far_x)]
            .map(|(column, row)| Point::new(column, row))
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = u16::from(self.row) + 1;
        match self.column {
            0..26 => write!(f, "{}{row}", char::from(b'a' + self.column)),
            column => write!(f, "column {}, row {row}", u16::from(column) + 1),
        }
    }
}

/// An entry in a game's move list. Nobody chooses a pass: Othello forces it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Place(Point),
    Pass,
}

impl Move {
    const PASS_BYTES: [u8; 2] = [0xff, 0xff];

    pub const fn point(self) -> Option<Point> {
        match self {
            Move::Place(point) => Some(point),
            Move::Pass => None,
        }
    }

    /// Column, then row. Bots and stored games depend on this layout.
    pub const fn to_bytes(self) -> [u8; 2] {
        match self {
            Move::Place(point) => [point.column, point.row],
            Move::Pass => Move::PASS_BYTES,
        }
    }

    pub const fn from_bytes(bytes: [u8; 2]) -> Move {
        match bytes {
            Move::PASS_BYTES => Move::Pass,
            [column, row] => Move::Place(Point::new(column, row)),
        }
    }

    pub fn pack(moves: &[Move]) -> Vec<u8> {
        moves.iter().flat_map(|entry| entry.to_bytes()).collect()
    }

    pub fn unpack(bytes: &[u8]) -> Vec<Move> {
        bytes.as_chunks().0.iter().copied().map(Move::from_bytes).collect()
    }
}

impl From<Point> for Move {
    fn from(point: Point) -> Move {
        Move::Place(point)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Place(point) => point.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}
