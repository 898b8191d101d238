//! Fits the weights to lessons by stochastic gradient descent on the squared error.
//!
//! Many codes are rare in any one phase. So a weight is learned as a sum: a part for the whole game, a part that
//! grows with the phase, and a part of the phase's own.

use house_search::othello::discs::Discs;
use house_search::othello::evaluation::{self, COUNTS, PHASES, STORED_DISC};
use house_search::othello::patterns::{self, GROUPS, Patterns};

use super::games::Lesson;

/// Errors beyond so many discs pull no harder, so that lopsided games do not drown the close ones.
const LARGEST_PULL: f32 = 8.0;

#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Parts {
    shared: f32,
    slope: f32,
    own: [f32; PHASES],
}

impl Parts {
    fn weight(&self, phase: usize) -> f32 {
        self.shared + self.slope * lateness(phase) + self.own[phase]
    }
}

/// From -1 at the start of the game to 1 at its end.
fn lateness(phase: usize) -> f32 {
    1.0 - 2.0 * phase as f32 / (PHASES - 1) as f32
}

pub struct Learner {
    patterns: Patterns,
    numbers: Vec<u32>,
    /// By the weight's number.
    parts: Vec<Parts>,
}

impl Default for Learner {
    fn default() -> Learner {
        let numbers = patterns::weight_numbers();
        let count = numbers.iter().max().map_or(0, |&last| last as usize + 1) + COUNTS;
        Learner { patterns: Patterns::default(), numbers, parts: vec![Parts::default(); count] }
    }
}

impl Learner {
    pub fn learn(&mut self, lesson: &Lesson, rate: f32) {
        let (phase, numbers) = self.read(lesson);
        let pull = rate * self.error(lesson, phase, &numbers).clamp(-LARGEST_PULL, LARGEST_PULL);
        for number in numbers {
            let parts = &mut self.parts[number];
            parts.shared += pull;
            parts.slope += pull * lateness(phase);
            parts.own[phase] += pull / 2.0;
        }
    }

    /// In discs.
    pub fn mean_error(&self, lessons: &[Lesson]) -> f32 {
        let error = |lesson| {
            let (phase, numbers) = self.read(lesson);
            f64::from(self.error(lesson, phase, &numbers).abs())
        };
        (lessons.iter().map(error).sum::<f64>() / lessons.len() as f64) as f32
    }

    /// The position's phase, and the numbers of its weights.
    fn read(&self, lesson: &Lesson) -> (usize, [usize; GROUPS + 3]) {
        let (discs, codes) = (Discs::from(lesson.board), self.patterns.codes(lesson.board));
        let of_patterns = self.patterns.places(&codes).map(|place| self.numbers[place] as usize);
        let of_counts =
            evaluation::counts(discs, discs.moves()).map(|place| self.parts.len() - COUNTS + place);
        let mut numbers = [0; _];
        numbers.iter_mut().zip(of_patterns.chain(of_counts)).for_each(|(slot, number)| *slot = number);
        (evaluation::phase(discs.empty().count_ones()), numbers)
    }

    fn error(&self, lesson: &Lesson, phase: usize, numbers: &[usize]) -> f32 {
        lesson.lead - numbers.iter().map(|&number| self.parts[number].weight(phase)).sum::<f32>()
    }

    /// As `house_search::othello::evaluation` reads them.
    pub fn weights(&self) -> Vec<u8> {
        let stored =
            |parts: &Parts, phase| ((parts.weight(phase) * STORED_DISC as f32).round() as i8).cast_unsigned();
        (0..PHASES).flat_map(|phase| self.parts.iter().map(move |parts| stored(parts, phase))).collect()
    }
}
