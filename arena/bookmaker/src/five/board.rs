//! A board that keeps its shapes, threats and evaluation up to date as stones come and go.

use arena_rules::{Color, Game, Point, Position, Variant, gomoku};
use arena_sdk::Rng;

use super::evaluation::{FEATURES, FINENESS, Prospect, Tables, Threat};
use super::grid::{CELLS, Cell, IN_LINE, cell, neighbour, point};
use super::state::State;

#[derive(Clone, Copy, Default)]
struct Totals {
    /// For each colour, a bit for each empty cell where it would make a four or better.
    fours: [[u64; 12]; 2],
    values: [i32; 2],
    hash: u64,
}

/// What one colour could do at once, if it were to move.
#[derive(Default)]
pub struct Threats {
    pub five: Option<Cell>,
    pub has_two_fives: bool,
    pub unstoppable: Option<Cell>,
}

impl Threats {
    pub fn are_mild(&self) -> bool {
        self.five.is_none() && self.unstoppable.is_none()
    }
}

pub struct Board<'a> {
    variant: Variant,
    tables: &'a Tables,
    cells: Vec<Cell>,
    states: Box<[State; CELLS]>,
    /// Shapes know no overlines, so the rules have the last word on fives and fouls.
    rules: gomoku::Board,
    totals: Totals,
    to_move: Color,
    /// For each stone, what taking it back restores.
    stones: Vec<(Cell, Color, Totals)>,
    overwritten: Vec<State>,
}

impl<'a> Board<'a> {
    pub fn new(variant: Variant, tables: &'a Tables) -> Self {
        let mut board = Board {
            variant,
            tables,
            cells: variant.points().map(cell).collect(),
            states: Box::new([State::default(); _]),
            rules: gomoku::Board::new(variant.size()),
            totals: Totals::default(),
            stones: Vec::new(),
            to_move: Color::Black,
            overwritten: Vec::new(),
        };
        variant.points().for_each(|point| board.states[cell(point)].set_empty(true));
        for at in variant.points().map(cell) {
            for index in 0..IN_LINE {
                if !board.states[neighbour(at, index)].is_empty() {
                    let in_both_colours = 0x101 << (7 - index % 8);
                    board.states[at] = board.states[at].with(index / 8, in_both_colours, tables);
                }
            }
            board.count_in(at, 1);
        }
        board
    }

    pub fn set_up(&mut self, position: &Position) {
        while !self.stones.is_empty() {
            self.undo();
        }
        for (point, color) in position.stones() {
            self.to_move = color;
            self.play(cell(point));
        }
        self.to_move = position.to_move();
    }

    pub fn play(&mut self, at: Cell) {
        let color = self.to_move;
        self.stones.push((at, color, self.totals));
        self.count_in(at, -1);
        self.states[at].set_empty(false);
        self.rules.toggle(point(at), color);
        self.totals.hash ^= Rng::new((2 * at + color.index()) as u64).next_u64();
        self.spread(at, color);
        self.to_move = !color;
    }

    fn undo(&mut self) {
        let Some((at, color, totals)) = self.stones.pop() else { return };
        for (index, state) in self.overwritten.drain(IN_LINE * self.stones.len()..).enumerate() {
            self.states[neighbour(at, index)] = state;
        }
        self.states[at].set_empty(true);
        self.rules.toggle(point(at), color);
        (self.totals, self.to_move) = (totals, color);
    }

    /// What `look` finds while a stone stands on the cell.
    pub fn after<T>(&mut self, at: Cell, look: impl FnOnce(&mut Self) -> T) -> T {
        self.play(at);
        let found = look(self);
        self.undo();
        found
    }

    pub fn to_move(&self) -> Color {
        self.to_move
    }

    pub fn hash(&self) -> u64 {
        self.totals.hash ^ self.to_move as u64
    }

    pub fn centre(&self) -> Cell {
        cell(Point::new(self.variant.size() / 2, self.variant.size() / 2))
    }

    pub fn evaluation(&self) -> i32 {
        self.totals.values[self.to_move.index()] / FINENESS
    }

    pub fn features(&self) -> Vec<f32> {
        let mut counts = vec![0.0; FEATURES];
        for (at, color) in self.empty_cells().flat_map(|at| Color::BOTH.map(|color| (at, color))) {
            let features = self.states[at].crossing(color).features(color == self.to_move);
            features.into_iter().for_each(|feature| counts[feature] += 1.0);
        }
        counts
    }

    pub fn empty_cells(&self) -> impl Iterator<Item = Cell> {
        self.cells.iter().copied().filter(|&at| self.states[at].is_empty())
    }

    pub fn prospect(&self, at: Cell, color: Color) -> &'a Prospect {
        self.states[at].prospect(color, self.tables)
    }

    pub fn allows(&self, at: Cell, color: Color) -> bool {
        let fouls_apply = self.variant.game() == Game::Renju && color == Color::Black;
        self.states[at].is_empty()
            && !(fouls_apply && self.prospect(at, color).may_be_foul && self.rules.foul(point(at)).is_some())
    }

    /// The cells where the colour would make a four or better, fouls included.
    pub fn fours(&self, color: Color) -> impl Iterator<Item = Cell> + use<> {
        let (words, mut index, mut word) = (self.totals.fours[color.index()], 0, 0u64);
        std::iter::from_fn(move || {
            while word == 0 {
                word = *words.get(index)?;
                index += 1;
            }
            let at = 64 * (index - 1) + word.trailing_zeros() as usize;
            word &= word - 1;
            Some(at)
        })
    }

    pub fn threats(&self, color: Color) -> Threats {
        let exactly = self.variant.game().needs_exactly_five(color);
        let mut threats = Threats::default();
        self.fours(color).for_each(|at| match self.prospect(at, color).threat {
            Threat::Five if self.rules.makes_five(point(at), color, exactly) => {
                threats.has_two_fives = threats.five.replace(at).is_some();
            }
            Threat::Unstoppable if self.allows(at, color) => threats.unstoppable = Some(at),
            _ => {}
        });
        threats
    }

    /// Tells the cells in line with a new stone about it, and notes how they were.
    fn spread(&mut self, at: Cell, color: Color) {
        let (tables, mut values) = (self.tables, self.totals.values);
        for index in 0..IN_LINE {
            let neighbour = neighbour(at, index);
            let old = self.states[neighbour];
            self.overwritten.push(old);
            if !old.is_empty() {
                continue;
            }
            let new = old.with(index / 8, 1 << (index % 8 + 8 * color.index()), tables);
            self.states[neighbour] = new;
            for color in Color::BOTH {
                let (old, new) = (old.prospect(color, tables), new.prospect(color, tables));
                values[0] += new.value[0] - old.value[0];
                values[1] += new.value[1] - old.value[1];
                if (old.threat >= Threat::Four) != (new.threat >= Threat::Four) {
                    self.totals.fours[color.index()][neighbour / 64] ^= 1 << (neighbour % 64);
                }
            }
        }
        self.totals.values = values;
    }

    /// Adds an empty cell to the totals, or with a sign of -1 takes it out.
    fn count_in(&mut self, at: Cell, sign: i32) {
        for color in Color::BOTH {
            let prospect = self.prospect(at, color);
            self.totals.values = [0, 1].map(|mover| self.totals.values[mover] + sign * prospect.value[mover]);
            self.totals.fours[color.index()][at / 64] ^=
                u64::from(prospect.threat >= Threat::Four) << (at % 64);
        }
    }
}
