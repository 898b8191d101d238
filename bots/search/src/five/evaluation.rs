//! Runs the network. It follows the board lazily, so moves that are never judged cost it nothing.

use arena_sdk::{Color, Variant};
use bytemuck::cast;
use wide::i16x8;

use super::board::{Board, Stone};
use super::cells::CELLS;
use super::lines::Lines;
use super::network::{self, DISTANCES, FEATURE_UNIT, Layer, REACH, Vector, WEIGHT_UNIT, WIDTH, Weights, dot};

/// No evaluation passes for a proven win.
pub const HIGHEST: i32 = 5000;
const ZERO: i16x8 = i16x8::from_array([0; 8]);

/// One line of the cache. Black's channels come first.
#[derive(Clone, Copy)]
#[repr(align(64))]
struct Row(Vector);

pub struct Evaluator {
    /// By pattern.
    rows: Vec<Row>,
    heads: [Head; 2],
    lines: Lines,
    stones: Vec<Stone>,
    /// By cell: the sum of its rows.
    sums: [Row; CELLS],
    /// The features of all empty cells.
    total: Vector,
}

struct Head {
    hidden: Layer,
    policy: Layer,
    value: Vector,
    value_bias: i32,
    nearness: [[i16; DISTANCES]; 2],
}

impl Evaluator {
    pub fn new(variant: Variant, weights: &Weights) -> Evaluator {
        let row = |rows: [usize; 2]| Row(cast(rows.map(|row| weights.rows[row])));
        let head = |head: &network::Head| Head {
            hidden: Layer::new(&head.hidden),
            policy: Layer::new(&head.policy),
            value: bytemuck::pod_read_unaligned(bytemuck::cast_slice(&head.value[..WIDTH])),
            value_bias: head.value[WIDTH].into(),
            nearness: head.nearness,
        };
        Evaluator {
            rows: network::rows_by_pattern().into_iter().map(row).collect(),
            heads: weights.heads.each_ref().map(head),
            lines: Lines::new(variant.size(), REACH),
            stones: Vec::new(),
            // A pattern without stones has a row of zeros.
            sums: [Row(cast([weights.cell_bias; 2])); CELLS],
            total: [ZERO; 4],
        }
    }

    /// For the side to move.
    pub fn value(&mut self, board: &Board) -> i32 {
        let hidden = self.hidden(board);
        let head = &self.heads[board.to_move().index()];
        (dot(&hidden, &head.value) / WEIGHT_UNIT + head.value_bias).clamp(-HIGHEST, HIGHEST)
    }

    /// How likely a move on each empty cell is to be the best. Only the differences mean anything.
    pub fn merits(&mut self, board: &Board) -> impl Fn(usize) -> i32 {
        let hidden = self.hidden(board);
        let head = &self.heads[board.to_move().index()];
        let weights = as_seen_by(board.to_move(), head.policy.apply(hidden));
        let mut latest = board.stones().iter().rev().map(|&(cell, _)| board.point(cell));
        let latest = [latest.next(), latest.next()];
        let sums = &self.sums;
        move |cell| {
            let point = board.point(cell);
            let nearness = |age: usize| latest[age].map_or(0, |last| head.nearness[age][network::distance(point, last)]);
            (dot(&positive(sums[cell % CELLS].0), &weights) >> FEATURE_UNIT.ilog2()) + i32::from(nearness(0) + nearness(1))
        }
    }

    #[inline]
    fn hidden(&mut self, board: &Board) -> Vector {
        self.follow(board);
        let color = board.to_move();
        positive(self.heads[color.index()].hidden.apply(as_seen_by(color, self.total)))
    }

    fn follow(&mut self, board: &Board) {
        let kept = self.stones.iter().zip(board.stones()).take_while(|(have, want)| have == want).count();
        while self.stones.len() > kept
            && let Some(stone) = self.stones.pop()
        {
            self.toggle::<false>(stone);
        }
        for &stone in &board.stones()[kept..] {
            self.stones.push(stone);
            self.toggle::<true>(stone);
        }
    }

    #[inline]
    fn toggle<const PUT: bool>(&mut self, (cell, color): Stone) {
        let (rows, sums, mut total) = (&self.rows[..], &mut self.sums, self.total);
        for (total, feature) in total.iter_mut().zip(positive(sums[cell % CELLS].0)) {
            *total = if PUT { *total - feature } else { *total + feature };
        }
        self.lines.toggle::<PUT>(cell, color, |neighbour, _, old, new| {
            let (Row(sums), Row(old), Row(new)) = (&mut sums[neighbour], &rows[old], &rows[new]);
            for part in 0..WIDTH / 8 {
                let (before, after) = (sums[part], sums[part] + new[part] - old[part]);
                total[part] += after.max(ZERO) - before.max(ZERO);
                sums[part] = after;
            }
        });
        self.total = total;
    }
}

#[inline(always)]
fn positive(vector: Vector) -> Vector {
    std::array::from_fn(|part| vector[part].max(ZERO))
}

/// Turns Black's channels and White's into the colour's own and its opponent's, or back.
#[inline(always)]
fn as_seen_by(color: Color, [a, b, c, d]: Vector) -> Vector {
    if color == Color::Black { [a, b, c, d] } else { [c, d, a, b] }
}
