//! Seeded games between players of known strength.

use arena_ratings::PairwiseResults;
use proptest::prelude::*;
use proptest::test_runner::{RngAlgorithm, TestRng};

pub struct Dice(TestRng);

impl Dice {
    pub fn new() -> Dice {
        Dice(TestRng::from_seed(RngAlgorithm::XorShift, b"sixteen of bytes"))
    }

    /// From 0 to 1.
    pub fn roll(&mut self) -> f64 {
        f64::from(self.0.next_u32()) / 4_294_967_296.0
    }

    pub fn pick(&mut self, chances: &[f64]) -> usize {
        let mut rest = self.roll();
        let passed = chances.iter().take_while(|&&chance| {
            rest -= chance;
            rest >= 0.0
        });
        passed.count().min(chances.len() - 1)
    }
}

pub fn expected(elo: f64) -> f64 {
    1.0 / (1.0 + 10_f64.powf(-elo / 400.0))
}

/// How games go. Whatever the settings, Black's mean score is the one that the ratings give.
#[derive(Clone, Copy, Default)]
pub struct Play {
    pub advantage: f64,
    /// The share of draws between equals, up to 1.
    pub draws: f64,
    /// The share of pairs in which the opening gives Black the same luck in both games.
    pub biased: f64,
}

impl Play {
    /// 0 if Black wins, 1 for a draw, 2 if White wins. Low `luck` is good for Black.
    fn result(self, gap: f64, luck: f64) -> usize {
        let score = expected(gap + self.advantage);
        let half_of_draws = self.draws * score.min(1.0 - score);
        usize::from(luck >= score - half_of_draws) + usize::from(luck >= score + half_of_draws)
    }

    /// The results with each player as Black, the first being `gap` ahead.
    pub fn pair(self, gap: f64, dice: &mut Dice) -> [usize; 2] {
        let luck = dice.roll();
        let next_luck = if dice.roll() < self.biased { luck } else { dice.roll() };
        [self.result(gap, luck), self.result(-gap, next_luck)]
    }

    /// Each meeting is two players, their pairs, and the further games in which the first is Black.
    pub fn league(self, planted: &[f64], meetings: &[[usize; 4]], dice: &mut Dice) -> PairwiseResults {
        let mut results = PairwiseResults::new(planted.len());
        for &[first, second, pairs, singles] in meetings {
            let gap = planted[first] - planted[second];
            let (mut games, mut counts) = ([[0; 3]; 2], [[0; 3]; 3]);
            for _ in 0..pairs {
                let [one, other] = self.pair(gap, dice);
                games[0][one] += 1;
                games[1][other] += 1;
                counts[one][other] += 1;
            }
            (0..singles).for_each(|_| games[0][self.result(gap, dice.roll())] += 1);
            results.add(first, second, games[0]);
            results.add(second, first, games[1]);
            results.add_pairs(first, second, counts);
        }
        results
    }
}
