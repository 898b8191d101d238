//! The moves that a search expects, for the report.

use arena_sdk::{Move, Report};

use super::board::Board;
use super::forcing::Attack;
use super::search::Search;
use super::shapes::Shapes;
use super::threats::{self, Situation};
use crate::effort::Effort;

/// From the move on this cell. Forced wins leave no trace in the table, so with `proof` they are looked for again.
pub fn starting_with(cell: usize, search: &mut Search, mut proof: Option<&mut Effort>) -> Vec<Move> {
    let Search { board, table, .. } = search;
    let (mut line, mut next) = (Vec::new(), Some(cell));
    while let Some(cell) = next.filter(|&cell| line.len() < Report::LONGEST_LINE && is_legal(board, cell)) {
        let makes_five = board.shapes(cell, board.to_move()).contains(&Shapes::FIVE);
        line.push(board.point(cell).into());
        board.play(cell);
        next = match threats::situation(board, board.survey()) {
            _ if makes_five => None,
            Situation::Wins { cell, .. } | Situation::MustBlock(cell) | Situation::Loses(cell) => Some(cell),
            situation => table.get(board.key()).and_then(|entry| entry.best()).or_else(|| {
                let effort = proof.as_deref_mut()?;
                match line.len() % 2 {
                    0 => Attack::at_the_root(board, effort).map(|win| win.cell),
                    _ if situation == Situation::Threatened => {
                        threats::defences(board).iter().chain(threats::forks(board, !board.to_move())).next()
                    }
                    _ => None,
                }
            }),
        };
    }
    line.iter().for_each(|_| board.undo());
    line
}

fn is_legal(board: &Board, cell: usize) -> bool {
    board.empty().contains(cell) && !board.is_foul(cell, board.to_move())
}
