//! What the threats on the board leave the side to move.

use arena_sdk::Color;

use super::board::{Board, Survey};
use super::cells::CellSet;
use super::shapes::Shapes;

/// A fork is a move that leaves two ways to five: an open four, or two fours at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Situation {
    /// It makes five, or a fork, with this move; the game ends in so many plies.
    Wins {
        cell: usize,
        plies: i32,
    },
    /// The opponent has two ways to five, or one that it is a foul to block. This is one of them.
    Loses(usize),
    MustBlock(usize),
    /// The opponent could fork: it has an open three, say.
    Threatened,
    Free,
}

#[inline]
pub fn situation(board: &Board, survey: Survey) -> Situation {
    let us = board.to_move();
    let fives = |color| board.cells_making(Shapes::FIVE, color).iter();
    if survey.has(us, Shapes::FIVE)
        && let Some(cell) = fives(us).next()
    {
        return Situation::Wins { cell, plies: 1 };
    }
    if survey.has(!us, Shapes::FIVE) {
        let mut fives = fives(!us);
        return match (fives.next(), fives.next()) {
            (Some(cell), None) if !board.is_foul(cell, us) => Situation::MustBlock(cell),
            (cell, _) => Situation::Loses(cell.unwrap_or_default()),
        };
    }
    if survey.has_fork(us)
        && let Some(cell) = forks(board, us).next()
    {
        return Situation::Wins { cell, plies: 3 };
    }
    let is_threatened = survey.has_fork(!us) && (!board.has_fouls(!us) || forks(board, !us).next().is_some());
    if is_threatened { Situation::Threatened } else { Situation::Free }
}

#[inline]
pub fn forks(board: &Board, color: Color) -> impl Iterator<Item = usize> {
    let fours = board.cells_making(Shapes::ANY_FOUR, color).iter();
    fours.filter(move |&cell| board.ways_to_five(cell, color) >= 2 && !board.is_foul(cell, color))
}

/// The moves that leave the opponent no fork, fouls included.
pub fn defences(board: &Board) -> CellSet {
    let them = !board.to_move();
    forks(board, them).fold(board.empty(), |defences, fork| {
        let (shapes, ways) = (board.shapes(fork, them), board.ways_to_five(fork, them));
        let mut spoilers = CellSet::default();
        spoilers.insert(fork);
        for axis in (0..4).filter(|&axis| shapes[axis].has(Shapes::ANY_FOUR)) {
            for (block, left) in board.after_each_block(fork, axis, them) {
                if ways - shapes[axis].ways_to_five() + left.ways_to_five() < 2 {
                    spoilers.insert(block);
                }
            }
        }
        defences & spoilers
    })
}

/// Every move that does not lose at once to a fork: the defences, and fours of one's own. Fouls are included.
pub fn answers(board: &Board) -> CellSet {
    defences(board) | board.cells_making(Shapes::ANY_FOUR, board.to_move())
}
