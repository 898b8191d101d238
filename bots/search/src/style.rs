//! The ways in which a search can be held back. Each is a way in which people go wrong too.

use arena_sdk::Rng;

#[derive(Clone, Copy, Debug)]
pub struct Style {
    /// The most for one move.
    pub nodes: u64,
    /// In plies.
    pub depth: i32,
    /// By how much it usually misjudges a move, in the engine's units. So it errs between moves that look alike.
    pub blur: i32,
    /// Gomoku: how many of the likeliest moves come to mind.
    pub width: usize,
    /// Gomoku: how often it is so busy with its own stones that it misses an open three.
    pub oversight: f64,
    /// Gomoku: whether it sees a win by a run of fours, and by threes as well.
    pub sees_fours: bool,
    pub sees_threes: bool,
    /// Othello: what it thinks that each flipped disc is worth, beyond the truth.
    pub greed: i32,
    /// Othello: whether it has learned the openings.
    pub has_book: bool,
}

impl Style {
    pub const FULL: Style = Style {
        nodes: u64::MAX,
        depth: 100,
        blur: 0,
        width: usize::MAX,
        oversight: 0.0,
        sees_fours: true,
        sees_threes: true,
        greed: 0,
        has_book: true,
    };

    /// An error for one move: bell-shaped, with `blur` as its standard deviation.
    pub(crate) fn bias(&self, rng: &mut Rng) -> i32 {
        (f64::from(self.blur) * (0..3).map(|_| 2.0 * rng.fraction() - 1.0).sum::<f64>()) as i32
    }
}
