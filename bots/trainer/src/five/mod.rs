//! The network of the Gomoku family.

pub mod games;
mod learner;
mod model;
mod sample;
#[cfg(test)]
mod tests;

use arena_sdk::{Game, Rng, Variant};
use house_search::five::Engine;
use house_search::five::network::Weights;

use crate::rounds::{self, Stage};
use learner::{Learner, Parts};
use model::Losses;
use sample::{Lesson, Reader};

pub const GOMOKU: &[Stage] = &[
    Stage { rounds: 12, games: 400, effort: 300 },
    Stage { rounds: 16, games: 800, effort: 500 },
    Stage { rounds: 32, games: 1600, effort: 1500 },
];
/// Renju begins from what was learned for Gomoku.
pub const RENJU: &[Stage] =
    &[Stage { rounds: 4, games: 800, effort: 500 }, Stage { rounds: 10, games: 1600, effort: 1200 }];
/// Of a round's batches of Gomoku.
const SIZES: [u8; 8] = [15, 15, 15, 20, 15, 15, 12, 20];
const BATCH: usize = 512;
/// After each round, so many lessons are drawn for each new one, from the later half of all.
const REUSE: usize = 6;
const RATE: f32 = 0.004;

pub struct Training {
    game: Game,
    learner: Learner,
    reader: Reader,
}

impl Training {
    pub fn new(rng: &mut Rng) -> Training {
        Training {
            game: Game::Gomoku,
            learner: Learner::new(Parts::random(rng), true),
            reader: Reader::default(),
        }
    }

    pub fn turn_to_renju(self) -> Training {
        Training { game: Game::Renju, learner: Learner::new(self.learner.parts, false), ..self }
    }

    pub fn learn(&mut self, schedule: &[Stage], rng: &mut Rng) -> Box<Weights> {
        let mut lessons = Vec::new();
        for stage in rounds::each(schedule) {
            let fresh = self.play(stage, rng);
            let (earlier, count) = (lessons.len(), fresh.len());
            lessons.extend(fresh);
            let Losses { value, policy, hits } = self.fit(&lessons[earlier / 2..], count * REUSE, rng);
            eprintln!(
                "{}, {} lessons: value loss {value:.3}, move loss {policy:.3}, moves guessed {hits:.2}",
                self.game,
                lessons.len()
            );
        }
        let later = &lessons[lessons.len() / 3..];
        self.fit(later, 4 * later.len(), rng);
        self.learner.weights()
    }

    fn play(&self, stage: Stage, rng: &mut Rng) -> Vec<Lesson> {
        let (game, weights) = (self.game, self.learner.weights());
        rounds::play(stage, rng, |batch, games, rng| {
            let variant = Variant::new(game, SIZES[batch % SIZES.len()]).unwrap_or(game.into());
            let mut engine = Engine::with_weights(variant, &weights, 1 << 20);
            (0..games).flat_map(|_| games::play(&mut engine, variant, stage.effort.into(), rng)).collect()
        })
    }

    /// The rate falls to nothing, so that the weights come to rest. Returns the mean losses.
    fn fit(&mut self, lessons: &[Lesson], count: usize, rng: &mut Rng) -> Losses {
        let (steps, mut sums) = (count.div_ceil(BATCH), Losses::default());
        for step in 0..steps {
            for _ in 0..BATCH {
                self.learner.see(&self.reader.read(&lessons[rng.below(lessons.len())]), &mut sums);
            }
            self.learner.step(BATCH, RATE * (1.0 - step as f32 / steps as f32));
        }
        let [value, policy, hits] =
            [sums.value, sums.policy, sums.hits].map(|sum| sum / (steps * BATCH) as f32);
        Losses { value, policy, hits }
    }
}
