//! Othello's weights, and its book.

pub mod book;
mod games;
mod learner;

use arena_sdk::Rng;
use house_search::othello::Engine;

use crate::rounds::{self, Stage};
use games::Lesson;
use learner::Learner;

pub const SCHEDULE: &[Stage] = &[
    Stage { rounds: 8, games: 5_000, effort: 1 },
    Stage { rounds: 8, games: 12_000, effort: 2 },
    Stage { rounds: 12, games: 24_000, effort: 4 },
];
/// After each round, so many lessons are drawn for each new one, from the later half of all.
const REUSE: usize = 4;
const RATE: f32 = 0.002;

pub fn learn(schedule: &[Stage], rng: &mut Rng) -> Vec<u8> {
    let (mut learner, mut lessons) = (Learner::default(), Vec::new());
    for stage in rounds::each(schedule) {
        let fresh = play(&learner.weights(), stage, rng);
        eprintln!(
            "othello, {} lessons: off by {:.2} discs in new games",
            lessons.len(),
            learner.mean_error(&fresh)
        );
        let (earlier, count) = (lessons.len(), fresh.len());
        lessons.extend(fresh);
        fit(&mut learner, &lessons[earlier / 2..], count * REUSE, RATE, rng);
    }
    let later = &lessons[lessons.len() / 3..];
    fit(&mut learner, later, 2 * later.len(), RATE / 2.0, rng);
    learner.weights()
}

fn play(weights: &[u8], stage: Stage, rng: &mut Rng) -> Vec<Lesson> {
    rounds::play(stage, rng, |_, games, rng| {
        let mut engine = Engine::with_weights(weights, 1 << 18);
        (0..games).flat_map(|_| games::play(&mut engine, stage.effort as i32, rng)).collect()
    })
}

/// The rate falls to nothing, so that the weights come to rest.
fn fit(learner: &mut Learner, lessons: &[Lesson], steps: usize, first_rate: f32, rng: &mut Rng) {
    // Drawn in handfuls, so that the memory fetches many at once.
    for step in (0..steps).step_by(64) {
        let rate = first_rate * (1.0 - step as f32 / steps as f32);
        [(); 64].map(|()| rng.pick(lessons)).iter().for_each(|lesson| learner.learn(lesson, rate));
    }
}

#[cfg(test)]
mod tests {
    use house_search::othello::evaluation::{DISC, LEARNED};

    use super::*;

    const SHORT: Stage = Stage { rounds: 2, games: 80, effort: 1 };

    #[test]
    fn the_seed_decides_the_weights() {
        let [first, again, other] = [1, 1, 2].map(|seed| learn(&[SHORT], &mut Rng::new(seed)));
        assert!(first == again && first != other && first.len() == LEARNED.len());
    }

    #[test]
    fn the_engine_judges_unseen_games_better_with_what_was_learned() {
        let rng = &mut Rng::new(1);
        let (seen, unseen) = (play(LEARNED, Stage { games: 800, ..SHORT }, rng), play(LEARNED, SHORT, rng));
        let mut learner = Learner::default();
        let before = learner.mean_error(&unseen);
        fit(&mut learner, &seen, 4 * seen.len(), RATE, rng);
        let mut engine = Engine::with_weights(&learner.weights(), 0);
        let error =
            |lesson: &Lesson| (engine.score(lesson.board, 0) as f32 / DISC as f32 - lesson.lead).abs();
        let after = unseen.iter().map(error).sum::<f32>() / unseen.len() as f32;
        assert!(after < 0.6 * before, "{after} against {before}");
        assert!((after - learner.mean_error(&unseen)).abs() < 0.1);
    }
}
