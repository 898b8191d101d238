//! Iterative deepening at the root, for any of the games.

use crate::effort::{Effort, Spent};
use crate::table::Window;

/// A game's search, as its root sees it. A move is the number of its point.
pub trait Tree {
    /// How far the score is expected to move from one depth to the next.
    const SWING: i32;

    /// The score of a root move, for the side that plays it. `rank` is 0 for the best so far.
    fn score(
        &mut self,
        point: usize,
        rank: usize,
        depth: i32,
        window: Window,
        effort: &mut Effort,
    ) -> Result<i32, Spent>;

    /// Whether a deeper search has nothing to add to this score.
    fn is_final(score: i32, depth: i32) -> bool;
}

#[derive(Clone, Copy, Debug)]
pub struct RootMove {
    pub point: usize,
    /// By how much a weak level overrates the move.
    pub bias: i32,
}

/// The best of the moves, by the last search that got through one of them.
#[derive(Clone, Copy, Debug)]
pub struct Choice {
    pub point: usize,
    pub score: i32,
    pub depth: i32,
}

/// Searches to each depth in turn, while the effort lasts. The moves end with the best first.
pub fn deepen<T: Tree>(
    tree: &mut T,
    moves: &mut [RootMove],
    depths: impl IntoIterator<Item = i32>,
    effort: &mut Effort,
) -> Option<Choice> {
    let mut choice: Option<Choice> = None;
    for depth in depths {
        let is_done = |choice: Choice| T::is_final(choice.score, choice.depth) || !effort.allows_more();
        if choice.is_some_and(is_done) || aspire(tree, moves, depth, effort, &mut choice).is_err() {
            break;
        }
    }
    choice
}

/// Tries a narrow window round the last score, and widens it on the side where the score falls outside.
fn aspire<T: Tree>(
    tree: &mut T,
    moves: &mut [RootMove],
    depth: i32,
    effort: &mut Effort,
    choice: &mut Option<Choice>,
) -> Result<(), Spent> {
    let mut swing = T::SWING;
    let mut window = choice.map_or(Window::OPEN, |Choice { score, .. }| {
        let expected = score + moves[0].bias;
        Window { alpha: expected - swing, beta: expected + swing }
    });
    loop {
        let score = search_root(tree, moves, depth, window, effort, choice)?;
        swing *= 2;
        if score <= window.alpha {
            window.alpha = (score - swing).max(Window::OPEN.alpha);
        } else if score >= window.beta {
            window.beta = (score + swing).min(Window::OPEN.beta);
        } else {
            return Ok(());
        }
    }
}

/// Each move that raises alpha is chosen at once, so that an unfinished search is of use too.
fn search_root(
    tree: &mut impl Tree,
    moves: &mut [RootMove],
    depth: i32,
    mut window: Window,
    effort: &mut Effort,
    choice: &mut Option<Choice>,
) -> Result<i32, Spent> {
    let mut best = i32::MIN;
    for rank in 0..moves.len() {
        let RootMove { point, bias } = moves[rank];
        let mut search = |rank, Window { alpha, beta }| {
            let unbiased = Window { alpha: alpha - bias, beta: beta - bias };
            tree.score(point, rank, depth, unbiased, effort).map(|score| score + bias)
        };
        let mut score = search(rank, if rank == 0 { window } else { Window::above(window.alpha) })?;
        if rank > 0 && score > window.alpha && score < window.beta {
            score = search(0, window)?;
        }
        best = best.max(score);
        if score > window.alpha {
            *choice = Some(Choice { point, score: score - bias, depth });
            moves[..=rank].rotate_right(1);
            if score >= window.beta {
                break;
            }
            window.alpha = score;
        }
    }
    Ok(best)
}
