//! Forced wins: every move of the attacker is a four or a three, and every defence is tried.

use super::board::Board;
use super::evaluation::Threat;
use super::grid::{Cell, point};

const MOST_ATTACKS: u32 = 10;
/// So many attacking moves are tried in all, and four times as many for each three allowed. Otherwise
/// a position rich in fours would have them tried in every order.
const EFFORT: u32 = 16;

/// What the threats on the board leave to the side to move.
pub enum Situation {
    /// This move makes five, or a four that cannot be stopped.
    Won(Cell),
    Lost,
    /// The opponent's four must be blocked here.
    Forced(Cell),
    /// The opponent has a three.
    Pressed,
    Free,
}

pub fn situation(board: &Board) -> Situation {
    let mover = board.to_move();
    let (own, other) = (board.threats(mover), board.threats(!mover));
    match (own.five, other.five, own.unstoppable) {
        (Some(at), ..) | (None, None, Some(at)) => Situation::Won(at),
        (_, Some(at), _) if other.has_two_fives || !board.allows(at, mover) => Situation::Lost,
        (_, Some(at), _) => Situation::Forced(at),
        _ if other.unstoppable.is_some() => Situation::Pressed,
        _ => Situation::Free,
    }
}

/// The answers to a three: a stone where the opponent would make a four, or a four of one's own.
pub fn defences(board: &Board) -> Vec<Cell> {
    let mover = board.to_move();
    let counters = board.fours(mover).filter(|&at| board.prospect(at, !mover).threat < Threat::Four);
    board.fours(!mover).chain(counters).filter(|&at| board.allows(at, mover)).collect()
}

/// Whether the side to move wins by fours, and at most so many threes.
pub fn wins(board: &mut Board, threes: u32) -> bool {
    attack_wins(board, Attack { threes, moves: MOST_ATTACKS, last: None }, &mut (EFFORT << (2 * threes)))
}

/// What the attacker has left.
#[derive(Clone, Copy)]
struct Attack {
    threes: u32,
    moves: u32,
    last: Option<Cell>,
}

fn attack_wins(board: &mut Board, attack: Attack, effort: &mut u32) -> bool {
    let attacker = board.to_move();
    let may_make_three = match situation(board) {
        Situation::Won(_) => return true,
        Situation::Lost => return false,
        Situation::Forced(at) => return board.after(at, |board| defence_fails(board, attack, effort)),
        _ if attack.moves == 0 || *effort == 0 => return false,
        Situation::Pressed => false,
        Situation::Free => attack.threes > 0,
    };
    let mut succeeds = |board: &mut Board, at, threes| {
        let next = Attack { threes, moves: attack.moves - 1, last: Some(at) };
        attack.last.is_none_or(|last| can_share_a_five(last, at))
            && board.allows(at, attacker)
            && effort.checked_sub(1).map(|left| *effort = left).is_some()
            && board.after(at, |board| defence_fails(board, next, effort))
    };
    let has_promise = |board: &Board, at| attack.threes > 0 || board.prospect(at, attacker).leads_on;
    if board.fours(attacker).any(|at| has_promise(board, at) && succeeds(board, at, attack.threes)) {
        return true;
    }
    may_make_three && {
        let is_three = |&at: &Cell| board.prospect(at, attacker).threat == Threat::Three;
        let threes: Vec<Cell> = board.empty_cells().filter(is_three).collect();
        threes.into_iter().any(|at| succeeds(board, at, attack.threes - 1))
    }
}

fn defence_fails(board: &mut Board, attack: Attack, effort: &mut u32) -> bool {
    let mut fails = |board: &mut Board, at| board.after(at, |board| attack_wins(board, attack, effort));
    match situation(board) {
        Situation::Won(_) | Situation::Free => false,
        Situation::Lost => true,
        Situation::Forced(at) => fails(board, at),
        Situation::Pressed => defences(board).into_iter().all(|at| fails(board, at)),
    }
}

/// An attack that leaps about could mostly be played in another order, so it is not followed.
fn can_share_a_five(one: Cell, other: Cell) -> bool {
    let (one, other) = (point(one), point(other));
    let (across, down) = (one.column.abs_diff(other.column), one.row.abs_diff(other.row));
    across.max(down) <= 4 && (across == 0 || down == 0 || across == down)
}
