//! The stones, and what either colour would make on each empty cell.

use arena_sdk::{Color, Game, Point, Position, Rng, Variant, gomoku};
use wide::u8x16;

use super::cells::{CELLS, CellSet};
use super::lines::{AXES, Lines};
use super::shapes::{self, Meaning, Shapes};
use crate::loops::unrolled;

#[derive(Clone, Copy)]
pub struct Stone {
    pub cell: usize,
    pub color: Color,
    /// Of this stone together with all before it.
    pub key: u64,
}

pub struct Board {
    variant: Variant,
    lines: Lines,
    meanings: Vec<Meaning>,
    /// By axis and cell: both colours' shapes, and none on a stone. Laid out to be read sixteen cells at a time.
    planes: [[u8x16; CELLS / 16]; 4],
    /// In the order in which they were put down.
    stones: Vec<Stone>,
    empty: CellSet,
    to_move: Color,
    stone_keys: [[u64; 2]; CELLS],
    /// The cells that a stone on each cell makes worth a look.
    surroundings: Vec<CellSet>,
    /// The rules' own board, which judges Black's fouls. It is kept up in Renju only.
    judge: Option<gomoku::Board>,
}

/// What the two colours could make anywhere on the board.
#[derive(Clone, Copy)]
pub struct Survey {
    somewhere: u8,
    twice_on_one_cell: u8,
}

impl Survey {
    #[inline]
    pub fn has(self, color: Color, shapes: Shapes) -> bool {
        Shapes::unpack(self.somewhere, color).has(shapes)
    }

    /// Whether some cell gives two ways to five. It may yet be a foul.
    #[inline]
    pub fn has_fork(self, color: Color) -> bool {
        self.has(color, Shapes::OPEN_FOUR) || Shapes::unpack(self.twice_on_one_cell, color).has(Shapes::FOUR)
    }
}

impl Board {
    pub fn new(variant: Variant) -> Board {
        let (size, mut rng) = (variant.size(), Rng::new(0));
        let surroundings = |point: Point| {
            let square = (-2..=2).flat_map(|columns| (-2..=2).map(move |rows| (columns, rows)));
            let star = AXES
                .into_iter()
                .flat_map(|(columns, rows)| [(3 * columns, 3 * rows), (-3 * columns, -3 * rows)]);
            let points = square.chain(star).filter_map(|(columns, rows)| point.offset(columns, rows, size));
            points.map(|point| point.index(size)).collect()
        };
        Board {
            variant,
            lines: Lines::new(size, shapes::reach(variant.game())),
            meanings: shapes::meanings(variant.game()),
            planes: [[u8x16::splat(0); CELLS / 16]; 4],
            stones: Vec::new(),
            empty: (0..usize::from(size).pow(2)).collect(),
            to_move: Color::Black,
            stone_keys: std::array::from_fn(|_| [rng.next_u64(), rng.next_u64()]),
            surroundings: variant.points().map(surroundings).collect(),
            judge: (variant.game() == Game::Renju).then(|| gomoku::Board::new(size)),
        }
    }

    /// Changes as little as it can to show this position, with the stones of these moves put down last.
    pub fn set_up(&mut self, position: &Position, moves: &[Point]) {
        let size = self.variant.size();
        let listed: CellSet = moves.iter().map(|point| point.index(size)).collect();
        let stone = |point: Point| Some((point.index(size), position.stone(point)?));
        let mut wanted: Vec<_> = moves.iter().copied().filter_map(stone).collect();
        if wanted.len() < position.stones().count() {
            let unlisted =
                self.variant.points().filter_map(stone).filter(|&(cell, _)| !listed.contains(cell));
            wanted.splice(..0, unlisted);
        }
        let kept = self
            .stones
            .iter()
            .zip(&wanted)
            .take_while(|&(have, &want)| (have.cell, have.color) == want)
            .count();
        (kept..self.stones.len()).for_each(|_| self.undo());
        for &(cell, color) in &wanted[kept..] {
            self.to_move = color;
            self.play(cell);
        }
        self.to_move = position.to_move();
    }

    pub fn variant(&self) -> Variant {
        self.variant
    }

    #[inline]
    pub fn to_move(&self) -> Color {
        self.to_move
    }

    #[inline]
    pub fn stones(&self) -> &[Stone] {
        &self.stones
    }

    pub fn empty(&self) -> CellSet {
        self.empty
    }

    #[inline]
    pub fn key(&self) -> u64 {
        let key = key_of(&self.stones);
        if self.to_move == Color::Black { !key } else { key }
    }

    #[inline]
    pub fn point(&self, cell: usize) -> Point {
        let size = usize::from(self.variant.size());
        Point::new((cell % size) as u8, (cell / size) as u8)
    }

    /// The cells near this one, taken or not.
    #[inline]
    pub fn surroundings(&self, cell: usize) -> CellSet {
        self.surroundings[cell]
    }

    /// The cells near any stone, taken or not.
    pub fn surroundings_of_all(&self) -> CellSet {
        self.stones.iter().fold(CellSet::default(), |all, stone| all | self.surroundings(stone.cell))
    }

    pub fn play(&mut self, cell: usize) {
        let key = key_of(&self.stones) ^ self.stone_keys[cell % CELLS][self.to_move.index()];
        self.stones.push(Stone { cell, color: self.to_move, key });
        self.empty.remove(cell);
        self.toggle::<true>(cell, self.to_move);
        self.to_move = !self.to_move;
    }

    pub fn undo(&mut self) {
        let Some(Stone { cell, color, .. }) = self.stones.pop() else { return };
        self.empty.insert(cell);
        self.toggle::<false>(cell, color);
        self.to_move = color;
    }

    /// Looks at the board as it would be after a move.
    #[inline(always)]
    pub fn after<T>(&mut self, cell: usize, look: impl FnOnce(&mut Board) -> T) -> T {
        self.play(cell);
        let seen = look(self);
        self.undo();
        seen
    }

    #[inline(always)]
    fn toggle<const PUT: bool>(&mut self, cell: usize, color: Color) {
        let planes: &mut [[u8; CELLS]; 4] = bytemuck::cast_mut(&mut self.planes);
        let meanings = &self.meanings[..];
        self.lines.toggle::<PUT>(cell, color, |neighbour, axis, _, pattern| {
            planes[axis][neighbour] = meanings[pattern].shapes;
        });
        for (plane, pattern) in planes.iter_mut().zip(self.lines.patterns(cell)) {
            plane[cell % CELLS] = if PUT { 0 } else { meanings[pattern].shapes };
        }
        if self.judge.is_some() {
            let point = self.point(cell);
            self.judge.iter_mut().for_each(|judge| judge.toggle(point, color));
        }
    }

    /// By axis.
    #[inline]
    pub fn shapes(&self, cell: usize, color: Color) -> [Shapes; 4] {
        let planes: &[[u8; CELLS]; 4] = bytemuck::cast_ref(&self.planes);
        std::array::from_fn(|axis| Shapes::unpack(planes[axis][cell % CELLS], color))
    }

    /// How many ways to five a stone here would leave.
    #[inline]
    pub fn ways_to_five(&self, cell: usize, color: Color) -> u8 {
        self.shapes(cell, color).into_iter().map(Shapes::ways_to_five).sum()
    }

    /// Along how many axes a stone here would be at least the third in a free row of five.
    #[inline]
    pub fn lines_built(&self, cell: usize, color: Color) -> u8 {
        self.lines
            .patterns(cell)
            .into_iter()
            .map(|pattern| self.meanings[pattern].builds >> color.index() & 1)
            .sum()
    }

    /// The empty cells along an axis, each with what `color` would still make on `cell` if its opponent took that one.
    #[inline]
    pub fn after_each_block(
        &self,
        cell: usize,
        axis: usize,
        color: Color,
    ) -> impl Iterator<Item = (usize, Shapes)> {
        let patterns = self.lines.after_each_neighbour(cell, axis, !color);
        patterns.map(move |(block, pattern)| (block, Shapes::unpack(self.meanings[pattern].shapes, color)))
    }

    #[inline]
    pub fn has_fouls(&self, color: Color) -> bool {
        color == Color::Black && self.judge.is_some()
    }

    #[inline]
    pub fn is_foul(&self, cell: usize, color: Color) -> bool {
        color == Color::Black
            && self.judge.as_ref().is_some_and(|judge| judge.foul(self.point(cell)).is_some())
    }

    #[inline]
    pub fn survey(&self) -> Survey {
        let (mut once, mut twice) = (u8x16::splat(0), u8x16::splat(0));
        unrolled(
            self.chunks(),
            #[inline(always)]
            |[a, b, c, d]| {
                once |= a | b | c | d;
                twice |= (a & b) | (c & d) | ((a | b) & (c | d));
            },
        );
        let union = |lanes: u8x16| {
            let [low, high]: [u64; 2] = bytemuck::cast(lanes);
            [32, 16, 8].into_iter().fold(low | high, |bits, half| bits | bits >> half) as u8
        };
        Survey { somewhere: union(once), twice_on_one_cell: union(twice) }
    }

    /// The cells where the colour would make one of these shapes, fouls included.
    #[inline]
    pub fn cells_making(&self, shapes: Shapes, color: Color) -> CellSet {
        let (wanted, mut masks) = (u8x16::splat(shapes.pack(color)), [0; 28]);
        unrolled(
            self.chunks().enumerate(),
            #[inline(always)]
            |(chunk, [a, b, c, d])| {
                masks[chunk] = !((a | b | c | d) & wanted).simd_eq(u8x16::splat(0)).to_bitmask() as u16;
            },
        );
        CellSet::from_masks(masks)
    }

    #[inline(always)]
    fn chunks(&self) -> impl Iterator<Item = [u8x16; 4]> {
        let count = usize::from(self.variant.size()).pow(2).div_ceil(16).min(28);
        (0..count).map(|chunk| std::array::from_fn(|axis| self.planes[axis][chunk]))
    }
}

/// The same for the same stones, in any order.
#[inline]
pub fn key_of(stones: &[Stone]) -> u64 {
    stones.last().map_or(0, |stone| stone.key)
}
