//! Alpha-beta with ProbCut (Buro, 1995), which becomes an exact search once its depth reaches the end of the game.

use super::discs::Discs;
use super::endgame;
use super::evaluation::{DISC, Evaluator};
use super::moves::Moves;
use super::patterns::Codes;
use crate::deepening::Tree;
use crate::effort::{Effort, Spent};
use crate::loops::each;
use crate::table::{Bound, Table, Window};

/// The depth of a search that is exact, and of its entries in the table.
pub const EXACT: i32 = 64;
/// With no more empty squares than this, an exact search uses neither the table nor the evaluation.
const SMALL_ENDGAME: u32 = 9;

#[derive(Clone, Copy)]
pub struct Node {
    pub discs: Discs,
    codes: Codes,
}

pub struct Search {
    pub evaluator: Evaluator,
    pub table: Table,
    pub root: Node,
}

impl Node {
    pub fn new(discs: Discs, evaluator: &Evaluator) -> Node {
        Node { discs, codes: evaluator.patterns.codes(discs.board()) }
    }

    fn pass(&self) -> Node {
        Node { discs: self.discs.pass(), codes: self.codes.pass() }
    }
}

impl Search {
    #[inline(always)]
    pub fn after(&self, node: &Node, square: usize) -> Node {
        let flips = node.discs.flips(square);
        Node {
            discs: node.discs.after(square, flips),
            codes: self.evaluator.patterns.after(&node.codes, square, flips.bits()),
        }
    }

    pub fn value(&self, node: &Node) -> i32 {
        self.evaluator.value(node.discs, &node.codes)
    }

    pub fn node(
        &mut self,
        node: &Node,
        depth: i32,
        window: Window,
        effort: &mut Effort,
    ) -> Result<i32, Spent> {
        effort.spend()?;
        if depth == 0 {
            return Ok(self.value(node));
        }
        let (squares, empties) = (node.discs.moves(), node.discs.empty().count_ones());
        if squares == 0 {
            return Ok(match node.discs.pass().moves() {
                0 => node.discs.final_lead() * DISC,
                _ => -self.node(&node.pass(), depth, window.for_opponent(), effort)?,
            });
        }
        if depth == 1 {
            return self.last_ply(node, squares, window.beta, effort);
        }
        if depth == EXACT && !window.is_wide() {
            let alpha = window.alpha.div_euclid(DISC);
            if empties <= SMALL_ENDGAME {
                return Ok(endgame::solve(node.discs, alpha, effort)? * DISC);
            }
            if let Some(most) = endgame::out_of_reach(node.discs, alpha) {
                return Ok(most * DISC);
            }
        }
        let key = node.discs.key();
        let known = self.table.get(key);
        if !window.is_wide() {
            if let Some(entry) = known.filter(|entry| i32::from(entry.depth) >= depth)
                && window.is_settled_by(entry.score.into(), entry.bound)
            {
                return Ok(entry.score.into());
            }
            if let Some(score) = self.likely_cut(node, depth, window, effort)? {
                return Ok(score);
            }
        }
        let (score, best) =
            self.try_moves(node, squares, known.and_then(|entry| entry.best()), depth, window, effort)?;
        // So that, of two exact entries, the table keeps the one that took longer.
        let stored_depth = if depth == EXACT { EXACT + empties as i32 } else { depth };
        if known.is_none_or(|entry| i32::from(entry.depth) <= stored_depth) {
            let bound = window.bound(score);
            self.table.put(key, stored_depth, score, bound, Some(best).filter(|_| bound != Bound::AtMost));
        }
        Ok(score)
    }

    fn last_ply(&self, node: &Node, squares: u64, beta: i32, effort: &mut Effort) -> Result<i32, Spent> {
        let mut best = i32::MIN;
        for square in each(squares) {
            effort.spend()?;
            best = best.max(-self.value(&self.after(node, square)));
            if best >= beta {
                break;
            }
        }
        Ok(best)
    }

    /// ProbCut: a much shallower search that is far outside the window is taken at its word.
    fn likely_cut(
        &mut self,
        node: &Node,
        depth: i32,
        window: Window,
        effort: &mut Effort,
    ) -> Result<Option<i32>, Spent> {
        if !(3..EXACT).contains(&depth) {
            return Ok(None);
        }
        // Of the same parity, since the side that moves last looks better.
        let shallow = depth / 6 * 2 + depth % 2;
        // From one disc to three: searches differ more the further apart they are, and the later in the game.
        let played = 60 - node.discs.empty().count_ones() as i32;
        let margin = DISC * (75 + 4 * (depth - shallow) + 2 * played) / 80;
        let value = self.value(node);
        let (high, low) = (window.beta + margin, window.alpha - margin);
        if value >= window.beta && self.node(node, shallow, Window::above(high - 1), effort)? >= high {
            return Ok(Some(window.beta));
        }
        if value <= window.alpha && self.node(node, shallow, Window::above(low), effort)? <= low {
            return Ok(Some(window.alpha));
        }
        Ok(None)
    }

    /// The score, and the move that has it. The `hint` is tried before the others are even put in order.
    fn try_moves(
        &mut self,
        node: &Node,
        squares: u64,
        hint: Option<usize>,
        depth: i32,
        mut window: Window,
        effort: &mut Effort,
    ) -> Result<(i32, usize), Spent> {
        let hint = hint.map_or(0, |square| squares & 1 << (square % 64));
        let (mut best, below) = ((i32::MIN, 0), one_less(depth));
        for squares in [hint, squares & !hint] {
            let mut moves = self.order(node, squares, depth, window, effort);
            while let Some(square) = moves.take() {
                let (child, is_first) = (self.after(node, square), best.0 == i32::MIN);
                let first_window = if is_first { window } else { Window::above(window.alpha) };
                let mut score = -self.node(&child, below, first_window.for_opponent(), effort)?;
                if !is_first && score > window.alpha && score < window.beta {
                    score = -self.node(&child, below, window.for_opponent(), effort)?;
                }
                if score > best.0 {
                    best = (score, square);
                    window.alpha = window.alpha.max(score);
                }
                if score >= window.beta {
                    return Ok(best);
                }
            }
        }
        Ok(best)
    }

    /// By a shallow search where the node is worth one, and by how few replies each move leaves.
    pub fn order(
        &mut self,
        node: &Node,
        squares: u64,
        depth: i32,
        window: Window,
        effort: &mut Effort,
    ) -> Moves {
        let empties = node.discs.empty().count_ones() as i32;
        let glance = if depth == EXACT { (empties - 14).max(0) / 3 } else { (depth - 7).max(0) / 4 };
        let haste = if depth == EXACT { 2 * DISC } else { DISC / 4 };
        let wider = Window { alpha: -window.beta - 8 * DISC, beta: -window.alpha + 8 * DISC };
        Moves::new(squares, |square| {
            if squares.is_power_of_two() {
                return 0;
            }
            let child = self.after(node, square);
            // A spent effort is noticed at the next node.
            haste * endgame::quickness(child.discs) - self.node(&child, glance, wider, effort).unwrap_or(0)
        })
    }
}

const fn one_less(depth: i32) -> i32 {
    if depth == EXACT { EXACT } else { depth - 1 }
}

impl Tree for Search {
    const SWING: i32 = 2 * DISC;

    fn score(
        &mut self,
        square: usize,
        _rank: usize,
        depth: i32,
        window: Window,
        effort: &mut Effort,
    ) -> Result<i32, Spent> {
        let child = self.after(&self.root, square);
        Ok(-self.node(&child, one_less(depth), window.for_opponent(), effort)?)
    }

    fn is_final(_score: i32, depth: i32) -> bool {
        depth == EXACT
    }
}
