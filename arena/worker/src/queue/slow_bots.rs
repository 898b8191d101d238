//! Finding the ladder's bots that are far slower than their meter. Nobody else's rating should wait for them.

use std::collections::BTreeSet;
use std::time::Duration;

use arena_records::Transcript;
use arena_sandbox::thread_cpu_time;
use parking_lot::Mutex;

/// Of the processor, for a move of 100 metered ms. A first move has a metered second more, to start in.
const SLOW_MOVE: Duration = Duration::from_secs(5);

/// Their positions among the entrants.
#[derive(Default)]
pub(super) struct SlowBots(Mutex<BTreeSet<usize>>);

/// Times the moves of one game, on its thread.
pub(super) struct Stopwatch<'a> {
    found: &'a SlowBots,
    /// Black and White.
    entrants: [usize; 2],
    /// Who is thinking, and since when.
    mover: Option<(usize, Duration)>,
}

impl SlowBots {
    pub fn watch(&self, entrants: [usize; 2]) -> Stopwatch<'_> {
        Stopwatch { found: self, entrants, mover: None }
    }

    pub fn take(&self) -> BTreeSet<usize> {
        std::mem::take(&mut self.0.lock())
    }
}

impl Stopwatch<'_> {
    pub fn before_move(&mut self, game: &Transcript) {
        let now = self.end_move();
        self.mover = Some((self.entrants[game.player_at(game.moves.len()).index()], now));
    }

    fn end_move(&self) -> Duration {
        let now = thread_cpu_time();
        if let Some((entrant, _)) = self.mover.filter(|&(_, since)| now.saturating_sub(since) > SLOW_MOVE) {
            self.found.0.lock().insert(entrant);
        }
        now
    }
}

impl Drop for Stopwatch<'_> {
    fn drop(&mut self) {
        self.end_move();
    }
}
