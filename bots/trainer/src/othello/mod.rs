//! Othello's weights: rounds of games against itself, each played with what the rounds before have taught.

mod games;
mod learner;

use arena_sdk::Rng;
use house_search::othello::Engine;
use rayon::prelude::*;

use games::Lesson;
use learner::Learner;

/// So many rounds of so many games, searched to this depth.
pub struct Stage {
    pub rounds: usize,
    pub games: usize,
    pub depth: i32,
}

pub const SCHEDULE: &[Stage] = &[
    Stage { rounds: 10, games: 5_000, depth: 1 },
    Stage { rounds: 8, games: 12_500, depth: 2 },
    Stage { rounds: 8, games: 25_000, depth: 4 },
];
/// The games that share one engine and one stream of random numbers, so that the number of threads changes nothing.
const BATCH: usize = 500;
/// After each round, so many lessons are drawn for each new one, from the later half of all.
const REUSE: usize = 6;
const RATE: f32 = 0.002;

pub fn learn(schedule: &[Stage], rng: &mut Rng) -> Vec<u8> {
    let (mut learner, mut lessons) = (Learner::default(), Vec::<Lesson>::new());
    for stage in schedule.iter().flat_map(|stage| std::iter::repeat_n(stage, stage.rounds)) {
        let fresh = play(&learner.weights(), stage, rng);
        let error = fresh.iter().map(|lesson| f64::from(learner.learn(lesson, 0.0).abs())).sum::<f64>() / fresh.len() as f64;
        eprintln!("{} games at depth {}: the weights were off by {error:.2} discs", stage.games, stage.depth);
        lessons.extend_from_slice(&fresh);
        fit(&mut learner, &lessons[(lessons.len() - fresh.len()) / 2..], fresh.len() * REUSE, rng);
    }
    let later = &lessons[lessons.len() / 3..];
    fit(&mut learner, later, 2 * later.len(), rng);
    learner.weights()
}

fn play(weights: &[u8], stage: &Stage, rng: &mut Rng) -> Vec<Lesson> {
    let batches: Vec<_> = (0..stage.games).step_by(BATCH).map(|first| (BATCH.min(stage.games - first), rng.next_u64())).collect();
    let batch = |(count, seed)| {
        let (mut engine, mut rng) = (Engine::with_weights(weights, 1 << 18), Rng::new(seed));
        (0..count).flat_map(move |_| games::play(&mut engine, stage.depth, &mut rng))
    };
    batches.into_par_iter().flat_map_iter(batch).collect()
}

/// The rate falls to nothing, so that the weights come to rest.
fn fit(learner: &mut Learner, lessons: &[Lesson], steps: usize, rng: &mut Rng) {
    // Drawn in handfuls, so that the memory fetches many at once.
    for step in (0..steps).step_by(64) {
        let rate = RATE * (1.0 - step as f32 / steps as f32);
        for lesson in [(); 64].map(|()| rng.pick(lessons)) {
            learner.learn(&lesson, rate);
        }
    }
}
