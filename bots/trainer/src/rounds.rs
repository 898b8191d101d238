//! Rounds of games, each played with what the rounds before have taught.

use arena_sdk::Rng;
use rayon::prelude::*;

/// So many rounds of so many games. Each move has this `effort`: nodes in Gomoku, and depth in Othello.
#[derive(Clone, Copy, Debug)]
pub struct Stage {
    pub rounds: usize,
    pub games: usize,
    pub effort: u32,
}

/// A round's games are played in so many batches. Each has its own engine and random numbers, so the number of
/// threads changes nothing.
const BATCHES: usize = 8;

pub fn each(schedule: &[Stage]) -> impl Iterator<Item = Stage> {
    schedule.iter().flat_map(|&stage| std::iter::repeat_n(stage, stage.rounds))
}

/// The lessons of one round. `play_batch` gets a batch's number and how many games it has.
pub fn play<Lesson: Send>(
    stage: Stage,
    rng: &mut Rng,
    play_batch: impl Fn(usize, usize, &mut Rng) -> Vec<Lesson> + Sync,
) -> Vec<Lesson> {
    let seeds = [(); BATCHES].map(|()| rng.next_u64());
    let batch =
        |number: usize| play_batch(number, stage.games.div_ceil(BATCHES), &mut Rng::new(seeds[number]));
    (0..BATCHES).into_par_iter().flat_map_iter(batch).collect()
}
