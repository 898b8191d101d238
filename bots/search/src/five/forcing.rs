//! Forced wins: by fours alone (VCF), or by fours and open threes (VCT).
//!
//! The attacker tries only some of its moves and the defender all of its own, so a win that is found is sure.

use super::board::Board;
use super::shapes::Shapes;
use super::threats::{self, Situation};
use crate::effort::Effort;

const NODES_AT_THE_ROOT: u32 = 2000;
const THREES_AT_THE_ROOT: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub cell: usize,
    /// Until the five, against the best defence.
    pub plies: i32,
}

/// One search for a win of the side to move.
pub struct Attack<'a, 'b> {
    effort: &'a mut Effort<'b>,
    nodes_left: u32,
}

impl<'a, 'b> Attack<'a, 'b> {
    /// It gives up after so many nodes, or when the effort is spent.
    pub fn new(most_nodes: u32, effort: &'a mut Effort<'b>) -> Self {
        Attack { effort, nodes_left: most_nodes }
    }

    /// The look with which each move begins. It takes a small part of the effort.
    pub fn at_the_root(board: &mut Board, effort: &'a mut Effort<'b>) -> Option<Win> {
        Attack::new(NODES_AT_THE_ROOT.min(effort.a_tenth()), effort)
            .by_fours_and_threes(board, THREES_AT_THE_ROOT)
    }

    /// The win with the fewest threes, of at most so many.
    pub fn by_fours_and_threes(&mut self, board: &mut Board, most_threes: u32) -> Option<Win> {
        (0..=most_threes).find_map(|threes| self.attack(board, None, threes))
    }

    /// For a side that neither wins at once nor must block a four.
    pub fn by_fours(&mut self, board: &mut Board) -> Option<Win> {
        self.threaten(board, None, 0, Situation::Free)
    }

    fn attack(&mut self, board: &mut Board, last: Option<usize>, threes: u32) -> Option<Win> {
        let survey = board.survey();
        match threats::situation(board, survey) {
            Situation::Wins { cell, plies } => Some(Win { cell, plies }),
            Situation::Loses(_) => None,
            Situation::MustBlock(cell) if threes == 0 && board.ways_to_five(cell, board.to_move()) == 0 => {
                None
            }
            Situation::MustBlock(cell) => self.try_move(board, cell, last, threes),
            _ if threes == 0 && !survey.has(board.to_move(), Shapes::FOUR) => None,
            situation => self.threaten(board, last, threes, situation),
        }
    }

    /// Each threat follows from the `last`, which keeps out the endless orders of unrelated ones.
    fn threaten(
        &mut self,
        board: &mut Board,
        last: Option<usize>,
        threes: u32,
        situation: Situation,
    ) -> Option<Win> {
        let us = board.to_move();
        let follows = |board: &Board, cell| last.is_none_or(|last| are_in_line(board, last, cell));
        for cell in board.cells_making(Shapes::FOUR, us).iter() {
            // A four that builds nothing else leads nowhere, unless its block is a foul.
            let leads_on = board.lines_built(cell, us) >= 2 || board.has_fouls(!us);
            if leads_on
                && follows(board, cell)
                && let Some(win) = self.try_move(board, cell, Some(cell), threes)
            {
                return Some(win);
            }
        }
        let threes = threes.checked_sub(1)?;
        let mut cells = board.cells_making(Shapes::THREE, us);
        if situation == Situation::Threatened {
            cells = cells & threats::defences(board);
        }
        let mut cells: Vec<usize> = cells.iter().filter(|&cell| follows(board, cell)).collect();
        cells.sort_by_key(|&cell| std::cmp::Reverse(board.lines_built(cell, us)));
        cells.into_iter().find_map(|cell| self.try_move(board, cell, Some(cell), threes))
    }

    fn try_move(&mut self, board: &mut Board, cell: usize, last: Option<usize>, threes: u32) -> Option<Win> {
        self.nodes_left = self.nodes_left.checked_sub(1)?;
        if self.effort.spend().is_err() {
            self.nodes_left = 0;
        }
        if board.is_foul(cell, board.to_move()) {
            return None;
        }
        let plies = board.after(cell, |board| self.defend(board, last, threes))?;
        Some(Win { cell, plies: plies + 1 })
    }

    /// How many plies the side to move can hold out, if it is lost.
    fn defend(&mut self, board: &mut Board, last: Option<usize>, threes: u32) -> Option<i32> {
        let mut answer = |board: &mut Board, cell| {
            board.after(cell, |board| self.attack(board, last, threes)).map(|win| win.plies + 1)
        };
        match threats::situation(board, board.survey()) {
            Situation::Loses(_) => Some(2),
            Situation::Wins { .. } | Situation::Free => None,
            Situation::MustBlock(cell) => answer(board, cell),
            Situation::Threatened => threats::answers(board).iter().try_fold(4, |longest, cell| {
                let is_foul = board.is_foul(cell, board.to_move());
                if is_foul { Some(longest) } else { Some(answer(board, cell)?.max(longest)) }
            }),
        }
    }
}

/// Whether a row of five can hold both cells.
#[inline]
fn are_in_line(board: &Board, one: usize, other: usize) -> bool {
    let (one, other) = (board.point(one), board.point(other));
    let (columns, rows) = (one.column.abs_diff(other.column), one.row.abs_diff(other.row));
    columns.max(rows) <= 4 && (columns == 0 || rows == 0 || columns == rows)
}
