//! Runs the network. It follows the board lazily, so moves that are never judged cost it nothing.

use arena_sdk::{Color, Variant};
use bytemuck::{Zeroable, cast};
use wide::i16x8;

use super::board::{Board, Stone, key_of};
use super::cells::CELLS;
use super::lines::Lines;
use super::nearness::Nearness;
use super::network::{self, FEATURE_UNIT, Layer, REACH, Vector, WEIGHT_UNIT, WIDTH, Weights, dot};

/// No evaluation passes for a proven win.
pub const HIGHEST: i32 = 5000;
/// A power of two, so that a remainder can stand in for a check of bounds.
const PATTERNS: usize = network::SIDES.pow(2).next_power_of_two();
const ZERO: i16x8 = i16x8::from_array([0; 8]);

/// One line of the cache. Black's channels come first.
#[derive(Clone, Copy, Zeroable)]
#[repr(align(64))]
struct Row(Vector);

pub struct Evaluator {
    /// By pattern.
    rows: Box<[Row; PATTERNS]>,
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
    nearness: Nearness,
}

impl Evaluator {
    pub fn new(variant: Variant, weights: &Weights) -> Evaluator {
        let mut rows: Box<[Row; PATTERNS]> = bytemuck::zeroed_box();
        for (both, of_each) in rows.iter_mut().zip(network::rows_by_pattern()) {
            *both = Row(cast(of_each.map(|row| weights.rows[row])));
        }
        let head = |head: &network::Head| Head {
            hidden: Layer::new(&head.hidden),
            policy: Layer::new(&head.policy),
            value: bytemuck::pod_read_unaligned(bytemuck::cast_slice(&head.value[..WIDTH])),
            value_bias: head.value[WIDTH].into(),
            nearness: Nearness::new(variant, &head.nearness),
        };
        Evaluator {
            rows,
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
        // Most positions are left at once, so their last stone is not worth putting down and taking up.
        let (last, earlier) =
            board.stones().split_last().map_or((None, &[][..]), |(last, earlier)| (Some(last), earlier));
        self.follow(earlier);
        let hidden = self.hidden(board.to_move(), last.map_or(self.total, |&last| self.total_after(last)));
        let head = &self.heads[board.to_move().index()];
        (dot(&hidden, &head.value) / WEIGHT_UNIT + head.value_bias).clamp(-HIGHEST, HIGHEST)
    }

    /// How likely a move on each empty cell is to be the best. Only the differences mean anything.
    pub fn merits(&mut self, board: &Board) -> impl Fn(usize) -> i32 {
        self.follow(board.stones());
        let hidden = self.hidden(board.to_move(), self.total);
        let head = &self.heads[board.to_move().index()];
        let weights = as_seen_by(board.to_move(), head.policy.apply(hidden));
        let (sums, nearness) = (&self.sums, head.nearness.after(board.stones()));
        #[inline(always)]
        move |cell| (dot(&positive(sums[cell % CELLS].0), &weights) >> FEATURE_UNIT.ilog2()) + nearness(cell)
    }

    #[inline]
    fn hidden(&self, color: Color, total: Vector) -> Vector {
        positive(self.heads[color.index()].hidden.apply(as_seen_by(color, total)))
    }

    fn follow(&mut self, stones: &[Stone]) {
        while stones.get(..self.stones.len()).is_none_or(|first| key_of(first) != key_of(&self.stones))
            && let Some(stone) = self.stones.pop()
        {
            self.toggle::<false>(stone);
        }
        for &stone in &stones[self.stones.len()..] {
            self.stones.push(stone);
            self.toggle::<true>(stone);
        }
    }

    #[inline]
    fn total_after(&self, Stone { cell, color, .. }: Stone) -> Vector {
        let lost = positive(self.sums[cell % CELLS].0);
        let mut total: Vector = std::array::from_fn(|part| self.total[part] - lost[part]);
        self.lines.preview(
            cell,
            color,
            #[inline(always)]
            |neighbour, old, new| {
                exchange(
                    &mut total,
                    &self.sums[neighbour],
                    &self.rows[old % PATTERNS],
                    &self.rows[new % PATTERNS],
                );
            },
        );
        total
    }

    #[inline]
    fn toggle<const PUT: bool>(&mut self, Stone { cell, color, .. }: Stone) {
        let (rows, sums, mut total) = (&*self.rows, &mut self.sums, self.total);
        for (total, feature) in total.iter_mut().zip(positive(sums[cell % CELLS].0)) {
            *total = if PUT { *total - feature } else { *total + feature };
        }
        self.lines.toggle::<PUT>(
            cell,
            color,
            #[inline(always)]
            |neighbour, _, old, new| {
                sums[neighbour] =
                    exchange(&mut total, &sums[neighbour], &rows[old % PATTERNS], &rows[new % PATTERNS]);
            },
        );
        self.total = total;
    }
}

/// A cell's sum with one row in place of another. The total follows.
#[inline(always)]
fn exchange(total: &mut Vector, Row(sum): &Row, Row(old): &Row, Row(new): &Row) -> Row {
    Row(std::array::from_fn(|part| {
        let after = sum[part] + new[part] - old[part];
        total[part] += after.max(ZERO) - sum[part].max(ZERO);
        after
    }))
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
