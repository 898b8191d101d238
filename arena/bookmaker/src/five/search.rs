//! Alpha-beta over the most urgent moves. Answers to threats cost little or no depth, and the leaves
//! look for a win by fours.

use std::cmp::Reverse;

use super::board::Board;
use super::grid::Cell;
use super::threats::{self, Situation};

pub const WIN: i32 = 30_000;
const REMEMBERED: usize = 1 << 18;
/// So far past its depth, the search still answers a three.
const OVERTIME: i32 = 2;

#[derive(Clone, Copy, Default)]
pub struct Best {
    pub score: i32,
    /// None at a leaf, and when all is lost.
    pub cell: Option<Cell>,
}

/// What an earlier search found: the score lies from `least` to `most`.
#[derive(Clone, Copy, Default)]
struct Memory {
    hash: u64,
    least: i16,
    most: i16,
    depth: i16,
    cell: Option<std::num::NonZeroU16>,
}

pub struct Search {
    memories: Vec<Memory>,
}

impl Search {
    pub fn new() -> Search {
        Search { memories: vec![Memory::default(); REMEMBERED] }
    }

    pub fn best(&mut self, board: &mut Board, depth: i32, root_width: usize) -> Best {
        self.visit(board, depth, [-WIN, WIN], Some(root_width))
    }

    fn score_after(&mut self, board: &mut Board, at: Cell, depth: i32, [alpha, beta]: [i32; 2]) -> i32 {
        -board.after(at, |board| self.visit(board, depth, [-beta, -alpha], None)).score
    }

    fn visit(&mut self, board: &mut Board, depth: i32, window: [i32; 2], root_width: Option<usize>) -> Best {
        let is_root = root_width.is_some();
        let leaf = |score| Best { score, cell: None };
        let is_pressed = match threats::situation(board) {
            Situation::Won(at) => return Best { score: WIN, cell: Some(at) },
            Situation::Lost => return leaf(-WIN),
            Situation::Forced(at) => {
                return Best { score: self.score_after(board, at, depth, window), cell: Some(at) };
            }
            Situation::Pressed => true,
            Situation::Free => false,
        };
        if depth <= if is_pressed { -OVERTIME } else { 0 } {
            let score = board.evaluation().clamp(-WIN / 2, WIN / 2);
            return leaf(if score < window[1] && threats::wins(board, 0) { WIN } else { score });
        }

        let (hash, [alpha, beta]) = (board.hash(), window);
        let slot = (hash % REMEMBERED as u64) as usize;
        let memory = Some(self.memories[slot]).filter(|memory| memory.hash == hash);
        let hint = memory.and_then(|memory| memory.cell).map(|cell| Cell::from(cell.get()));
        if let Some(memory) = memory.filter(|memory| i32::from(memory.depth) >= depth && !is_root) {
            match (i32::from(memory.least), i32::from(memory.most)) {
                (least, most) if least >= beta || least == most => return leaf(least),
                (_, most) if most <= alpha => return leaf(most),
                _ => {}
            }
        }

        let mut moves = ordered_moves(board, is_pressed, root_width.unwrap_or(width(depth)), hint);
        // Stones by an edge may be best left alone.
        if is_root && !is_pressed && !moves.contains(&board.centre()) {
            moves.push(board.centre());
        }
        moves.retain(|&at| board.allows(at, board.to_move()));
        let best = self.best_of(board, &moves, depth, window, is_pressed);
        self.memories[slot] = Memory {
            hash,
            least: if best.score > alpha { best.score } else { -WIN } as i16,
            most: if best.score < beta { best.score } else { WIN } as i16,
            depth: depth as i16,
            cell: best.cell.and_then(|at| (at as u16).try_into().ok()),
        };
        best
    }

    fn best_of(
        &mut self,
        board: &mut Board,
        moves: &[Cell],
        depth: i32,
        window: [i32; 2],
        is_pressed: bool,
    ) -> Best {
        let [mut alpha, beta] = window;
        let mut best = Best { score: if moves.is_empty() && !is_pressed { 0 } else { -WIN }, cell: None };
        for (rank, &at) in moves.iter().enumerate() {
            // Late moves must first show promise in a shallower search, and all but the first in a narrow one.
            let reduction = if rank >= 3 && depth >= 3 && !is_pressed { 2 } else { 0 };
            let mut score = WIN;
            if rank > 0 {
                score = self.score_after(board, at, depth - 1 - reduction, [alpha, alpha + 1]);
            }
            if rank == 0 || (score > alpha && (reduction > 0 || score < beta)) {
                score = self.score_after(board, at, depth - 1, [alpha, beta]);
            }
            if score > best.score || best.cell.is_none() {
                best = Best { score, cell: Some(at) };
            }
            alpha = alpha.max(score);
            if alpha >= beta {
                break;
            }
        }
        best
    }
}

fn width(depth: i32) -> usize {
    (6 + 2 * depth.max(0) as usize).min(16)
}

fn ordered_moves(board: &Board, is_pressed: bool, width: usize, hint: Option<Cell>) -> Vec<Cell> {
    let mover = board.to_move();
    let rank = |at: Cell| {
        let urgency = 3 * u16::from(board.prospect(at, mover).urgency)
            + 2 * u16::from(board.prospect(at, !mover).urgency);
        Reverse(u32::from(if Some(at) == hint { u16::MAX } else { urgency }) << 16 | at as u32)
    };
    let mut ranked = Vec::with_capacity(400);
    if is_pressed {
        ranked.extend(threats::defences(board).into_iter().map(rank));
    } else {
        ranked.extend(board.empty_cells().map(rank));
        if ranked.len() > width {
            ranked.select_nth_unstable(width);
            ranked.truncate(width);
        }
    }
    ranked.sort_unstable();
    ranked.into_iter().map(|Reverse(rank)| Cell::from(rank as u16)).collect()
}
