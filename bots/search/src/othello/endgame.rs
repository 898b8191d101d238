//! Exact scores near the end of the game, where speed counts for more than a good order of moves.
//!
//! Each function asks only whether the final lead, in discs, is above `alpha`, and returns a bound that shows it.

use super::discs::Discs;
use super::moves::Moves;
use super::stability::stable;
use crate::effort::{Effort, Spent};
use crate::loops::each;

pub const CORNERS: u64 = 0x8100_0000_0000_0081;
const QUARTERS: [u64; 4] = [0x0f0f_0f0f, 0xf0f0_f0f0, 0x0f0f_0f0f << 32, 0xf0f0_f0f0 << 32];
/// With so few empty squares, trying each is quicker than listing the moves.
const FEW: u32 = 5;

/// The most that the side to move can get, if the opponent's stable discs keep that from being above `alpha`.
#[inline]
pub fn out_of_reach(discs: Discs, alpha: i32) -> Option<i32> {
    let most = |kept: u64| 64 - 2 * kept.count_ones() as i32;
    let (opponent, empty) = (discs.board().opponent, discs.empty());
    // Most of its discs must be stable for that, which is not worth a look while there is much to play.
    let is_likely = most(opponent) + 2 * empty.count_ones() as i32 <= alpha;
    is_likely.then(|| most(stable(opponent, empty))).filter(|&most| most <= alpha)
}

/// The fewer replies a move leaves, the sooner its search ends.
#[inline(always)]
pub fn quickness(after: Discs) -> i32 {
    let replies = after.moves();
    -((replies.count_ones() + (replies & CORNERS).count_ones()) as i32)
}

pub fn solve(discs: Discs, alpha: i32, effort: &mut Effort) -> Result<i32, Spent> {
    let empty = discs.empty();
    if empty.count_ones() <= FEW {
        return Ok(solve_few(discs, alpha, in_odd_quarters(empty)));
    }
    effort.spend()?;
    if let Some(most) = out_of_reach(discs, alpha) {
        return Ok(most);
    }
    let squares = discs.moves();
    if squares == 0 {
        let is_over = discs.pass().moves() == 0;
        return Ok(if is_over { discs.final_lead() } else { -solve(discs.pass(), -alpha - 1, effort)? });
    }
    let odd = in_odd_quarters(empty);
    let merit = |square: usize| {
        4 * quickness(discs.play(square)) + (3 * (odd >> square & 1) + 2 * (CORNERS >> square & 1)) as i32
    };
    let (mut moves, mut best) = (Moves::new(squares, merit), -64);
    while best <= alpha
        && let Some(square) = moves.take()
    {
        best = best.max(-solve(discs.play(square), -alpha - 1, effort)?);
    }
    Ok(best)
}

/// The quarters of the board with an odd number of empty squares. Who moves there first may well move there last.
#[inline(always)]
fn in_odd_quarters(empty: u64) -> u64 {
    QUARTERS.into_iter().map(|quarter| quarter * u64::from((empty & quarter).count_ones() % 2)).sum()
}

fn solve_few(discs: Discs, alpha: i32, odd: u64) -> i32 {
    let empty = discs.empty();
    let others = empty & empty.wrapping_sub(1);
    if others.count_ones() <= 1 {
        return match (each(empty).next(), each(others).next()) {
            (Some(one), Some(other)) => solve_two(discs, alpha, one, other),
            (Some(last), None) => solve_last(discs, last),
            _ => discs.final_lead(),
        };
    }
    let mut best = i32::MIN;
    for squares in [empty & odd, empty & !odd] {
        for square in each(squares) {
            let flips = discs.flips(square);
            if flips.bits() != 0 {
                let quarter = QUARTERS[(square >> 2 & 1) | (square >> 4 & 2)];
                best = best.max(-solve_few(discs.after(square, flips), -alpha - 1, odd ^ quarter));
                if best > alpha {
                    return best;
                }
            }
        }
    }
    match best {
        i32::MIN if discs.pass().moves() == 0 => discs.final_lead(),
        i32::MIN => -solve_few(discs.pass(), -alpha - 1, odd),
        _ => best,
    }
}

#[inline(always)]
fn solve_two(discs: Discs, alpha: i32, one: usize, other: usize) -> i32 {
    let best = |discs: Discs, alpha: i32| {
        let play = |square, last| {
            let flips = discs.flips(square);
            (flips.bits() != 0).then(|| -solve_last(discs.after(square, flips), last))
        };
        let first = play(one, other);
        if first > Some(alpha) { first } else { first.max(play(other, one)) }
    };
    best(discs, alpha)
        .or_else(|| best(discs.pass(), -alpha - 1).map(|lead| -lead))
        .unwrap_or_else(|| discs.final_lead())
}

#[inline(always)]
fn solve_last(discs: Discs, square: usize) -> i32 {
    let lead = 2 * discs.board().own.count_ones() as i32 - 63;
    let gain = |discs: Discs| 2 * discs.flips(square).bits().count_ones() as i32 + 1;
    match gain(discs) {
        1 => match gain(discs.pass()) {
            1 => lead + lead.signum(),
            loss => lead - loss,
        },
        gain => lead + gain,
    }
}
