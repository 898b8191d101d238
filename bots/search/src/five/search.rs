//! Alpha-beta that follows likely moves deeply and unlikely ones hardly at all.
//!
//! A loss is proven only when every move near the stones has been tried.

use super::board::Board;
use super::cells::{CELLS, CellSet};
use super::evaluation::{self, Evaluator};
use super::forcing::Attack;
use super::ordering::{History, MoveStack, PLY};
use super::shapes::Shapes;
use super::threats::{self, Situation};
use crate::deepening::Tree;
use crate::effort::{Effort, Spent};
use crate::table::{Bound, Entry, Table, Window};

/// Less the number of stones on the board at the five, so that a score holds whatever the root.
pub const WIN: i32 = 30_000;
/// For the wins by fours that are looked for at each leaf.
const NODES_OF_FOURS: u32 = 30;

pub const fn is_proven(score: i32) -> bool {
    score.abs() > 2 * evaluation::HIGHEST
}

pub struct Search {
    pub board: Board,
    pub evaluator: Evaluator,
    pub table: Table,
    /// Without it, a weak level overlooks a run of fours.
    pub sees_fours: bool,
    history: History,
    moves: MoveStack,
    /// By cell.
    root_reductions: Vec<i32>,
    /// The surroundings of all stones, for each position from the root down.
    near: Vec<CellSet>,
}

/// The best move of a node so far.
struct Best {
    score: i32,
    cell: Option<usize>,
    /// What is left of the node's window.
    window: Window,
}

impl Search {
    pub fn new(board: Board, evaluator: Evaluator, table: Table) -> Search {
        let (history, moves) = Default::default();
        Search {
            board,
            evaluator,
            table,
            sees_fours: true,
            history,
            moves,
            root_reductions: Vec::new(),
            near: Vec::new(),
        }
    }

    /// Makes the board's position the root, and puts these moves in order.
    pub fn begin(&mut self, cells: CellSet) -> Vec<usize> {
        self.table.grow_older();
        self.history = History::default();
        self.near = vec![self.board.surroundings_of_all()];
        self.root_reductions = vec![0; CELLS];
        let mut moves = self.moves.push(cells, &self.board, &mut self.evaluator, &self.history);
        let mut order = Vec::new();
        while let Some((cell, reduction)) = self.moves.take(&mut moves) {
            self.root_reductions[cell] = reduction;
            order.push(cell);
        }
        self.moves.pop(moves);
        order
    }

    pub fn win_in(&self, plies: i32) -> i32 {
        WIN - self.board.stones().len() as i32 - plies
    }

    /// The score of a move, for the side that makes it.
    fn after(&mut self, cell: usize, depth: i32, window: Window, effort: &mut Effort) -> Result<i32, Spent> {
        self.near.push(self.near() | self.board.surroundings(cell));
        self.board.play(cell);
        let score = self.node(depth, window.for_opponent(), effort);
        self.board.undo();
        self.near.pop();
        score.map(|score| -score)
    }

    fn near(&self) -> CellSet {
        self.near.last().copied().unwrap_or_default()
    }

    fn node(&mut self, depth: i32, window: Window, effort: &mut Effort) -> Result<i32, Spent> {
        effort.spend()?;
        let survey = self.board.survey();
        let is_threatened = match threats::situation(&self.board, survey) {
            Situation::Wins { plies, .. } => return Ok(self.win_in(plies)),
            Situation::Loses(_) => return Ok(-self.win_in(2)),
            Situation::MustBlock(cell) => return self.after(cell, depth, window, effort),
            situation => situation == Situation::Threatened,
        };
        // Nothing is left to find if a quicker win is already known.
        if window.alpha >= self.win_in(5) {
            return Ok(self.win_in(5));
        }
        let key = self.board.key();
        let known = self.table.get(key);
        if let Some(entry) = known.filter(|&entry| settles(entry, depth, window)) {
            return Ok(entry.score.into());
        }
        if known.is_none()
            && self.sees_fours
            && survey.has(self.board.to_move(), Shapes::FOUR)
            && let Some(win) = Attack::new(NODES_OF_FOURS, effort).by_fours(&mut self.board)
        {
            let score = self.win_in(win.plies);
            self.table.put(key, depth, score, Bound::AtLeast, Some(win.cell));
            return Ok(score);
        }
        let value = self.evaluator.value(&self.board);
        if depth <= 0 {
            return Ok(value);
        }
        if !window.is_wide() && !is_proven(window.beta) && value - margin(depth) >= window.beta {
            return Ok(value);
        }

        let cells =
            if is_threatened { threats::answers(&self.board) } else { self.near() & self.board.empty() };
        let cost = if is_threatened { PLY / 2 } else { PLY };
        let mut best = Best { score: i32::MIN, cell: None, window };
        self.try_moves(cells, known.and_then(|entry| entry.best()), depth - cost, &mut best, effort)?;
        if best.score == i32::MIN {
            return Ok(if is_threatened { -self.win_in(4) } else { 0 });
        }
        self.table.put(key, depth, best.score, window.bound(best.score), best.cell);
        Ok(best.score)
    }

    /// `depth` is that of the likeliest move's position.
    fn try_moves(
        &mut self,
        mut cells: CellSet,
        hint: Option<usize>,
        depth: i32,
        best: &mut Best,
        effort: &mut Effort,
    ) -> Result<(), Spent> {
        let us = self.board.to_move();
        if let Some(cell) = hint.filter(|&cell| cells.contains(cell)) {
            cells.remove(cell);
            if self.try_move(cell, depth, 0, best, effort)? {
                self.history.note(us, cell, depth + PLY);
                return Ok(());
            }
        }
        let mut moves = self.moves.push(cells, &self.board, &mut self.evaluator, &self.history);
        let mut outcome = Ok(false);
        while let Ok(false) = outcome
            && let Some((cell, reduction)) = self.moves.take(&mut moves)
        {
            if depth - reduction < -PLY && best.score > -2 * evaluation::HIGHEST {
                break;
            }
            outcome = self.try_move(cell, depth, reduction, best, effort);
        }
        if let (Ok(true), Some(cell)) = (&outcome, best.cell) {
            self.history.note(us, cell, depth + PLY);
            self.moves.passed_over(&moves).for_each(|cell| self.history.note(us, cell, -depth - PLY));
        }
        self.moves.pop(moves);
        outcome.map(drop)
    }

    /// Says whether the move is so good that the node needs no other.
    fn try_move(
        &mut self,
        cell: usize,
        depth: i32,
        reduction: i32,
        best: &mut Best,
        effort: &mut Effort,
    ) -> Result<bool, Spent> {
        if self.board.is_foul(cell, self.board.to_move()) {
            return Ok(false);
        }
        let window = best.window;
        let score = if best.score == i32::MIN {
            self.after(cell, depth, window, effort)?
        } else {
            match self.probe(cell, depth, reduction, window.alpha, effort)? {
                score if score > window.alpha && score < window.beta => {
                    self.after(cell, depth, window, effort)?
                }
                score => score,
            }
        };
        best.score = best.score.max(score);
        if score > window.alpha {
            (best.window.alpha, best.cell) = (score, Some(cell));
        }
        Ok(score >= window.beta)
    }

    /// Whether a move is above alpha. One that seems so at its reduced depth must show it at the full depth.
    fn probe(
        &mut self,
        cell: usize,
        depth: i32,
        reduction: i32,
        alpha: i32,
        effort: &mut Effort,
    ) -> Result<i32, Spent> {
        let score = self.after(cell, depth - reduction, Window::above(alpha), effort)?;
        if score > alpha && reduction > 0 && depth > 0 && !is_proven(score) {
            return self.after(cell, depth, Window::above(alpha), effort);
        }
        Ok(score)
    }
}

/// A proof holds at any depth. Otherwise the main line is always searched, so that it stays whole.
fn settles(entry: Entry, depth: i32, window: Window) -> bool {
    let score = i32::from(entry.score);
    let is_proof = is_proven(score) && entry.bound != if score > 0 { Bound::AtMost } else { Bound::AtLeast };
    is_proof
        || (i32::from(entry.depth) >= depth && !window.is_wide() && window.is_settled_by(score, entry.bound))
}

/// By how much a search of this depth can be expected to lower the evaluation, at worst.
fn margin(depth: i32) -> i32 {
    100 + depth * 70 / PLY
}

impl Tree for Search {
    const SWING: i32 = 60;

    fn score(
        &mut self,
        cell: usize,
        rank: usize,
        depth: i32,
        window: Window,
        effort: &mut Effort,
    ) -> Result<i32, Spent> {
        let depth = (depth - 1) * PLY;
        match rank {
            0 => self.after(cell, depth, window, effort),
            _ => self.probe(
                cell,
                depth,
                self.root_reductions[cell].min(rank as i32 * PLY),
                window.alpha,
                effort,
            ),
        }
    }

    fn is_final(score: i32, _depth: i32) -> bool {
        is_proven(score)
    }
}
