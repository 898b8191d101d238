use arena_rules::Color;

use super::evaluation::{Crossing, Prospect, Tables};

/// What surrounds one cell. It is kept in whole words, which the search reads back much faster than small fields.
#[derive(Clone, Copy, Default)]
pub struct State {
    /// For each of the four lines, 16 bits of index into the table of shapes.
    lines: u64,
    /// Black's crossing, White's, and above them whether the cell is empty.
    crossings: u64,
}

const EMPTY: u64 = 1 << 32;

impl State {
    pub fn is_empty(self) -> bool {
        self.crossings & EMPTY != 0
    }

    pub fn set_empty(&mut self, is_empty: bool) {
        self.crossings = self.crossings & !EMPTY | if is_empty { EMPTY } else { 0 };
    }

    /// The state once these neighbours along one line are taken.
    pub fn with(self, line: usize, neighbours: u16, tables: &Tables) -> State {
        let lines = self.lines | u64::from(neighbours) << (16 * line);
        let [black, white] = tables.shapes((lines >> (16 * line)) as u16);
        let shapes = black as u64 | (white as u64) << 16;
        State { lines, crossings: self.crossings & !(0xf_000f << (4 * line)) | shapes << (4 * line) }
    }

    pub fn crossing(self, color: Color) -> Crossing {
        Crossing((self.crossings >> (16 * color.index())) as u16)
    }

    pub fn prospect(self, color: Color, tables: &Tables) -> &Prospect {
        tables.prospect(color, self.crossing(color))
    }
}
