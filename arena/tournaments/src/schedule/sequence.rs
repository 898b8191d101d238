//! A sequential test's progress. It takes pairs of games in schedule order, whatever order they end
//! in, so it stops at the same pair on any number of threads.

use arena_ratings::Sprt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Schedule;
use crate::{Format, GameRecord};

const MOST_TRACE_POINTS: usize = 256;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sequence {
    games: u32,
    pairs: [u64; 5],
    pub(super) decision: Option<bool>,
    /// After every 2^`thinning` pairs.
    trace: Vec<f32>,
    thinning: u32,
}

/// Its fields in JSON are a public contract.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct SprtReport {
    #[serde(flatten)]
    pub test: Sprt,
    pub verdict: SprtVerdict,
    /// The log-likelihood ratio. The test fails at `lower` and passes at `upper`.
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub games: u32,
    /// The pairs in which the first bot scored 0, ½, 1, 1½ and 2, without those that had a repeated game.
    #[schema(value_type = Vec<u64>)]
    pub pairs: [u64; 5],
    /// Games and the ratio after them, at up to 258 evenly spaced points.
    #[schema(value_type = Vec<Vec<f64>>)]
    pub trace: Vec<(u32, f64)>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SprtVerdict {
    /// H1 is accepted: the first bot is `elo1` stronger rather than `elo0`.
    Pass,
    Fail,
    Undecided,
}

impl Schedule {
    /// The numbers of the two games that a test waits for, unless it is over or this is no test.
    pub fn awaited_pair(&self) -> Option<[u32; 2]> {
        let judged = self.sequence.games;
        (matches!(self.format, Format::Sprt(_)) && judged < self.game_count())
            .then_some([judged + 1, judged + 2])
    }

    /// Takes the awaited pair. A decision cuts the schedule off after it.
    pub fn judge_pair(&mut self, records: [&GameRecord; 2], has_repeat: bool) {
        let (Format::Sprt(test), Some(numbers)) = (self.format, self.awaited_pair()) else { return };
        let half_points = numbers.into_iter().zip(records).map(|(number, record)| {
            let by_color = record.transcript.by_color(self.fixture(number).entrants);
            record
                .verdict
                .result
                .winner()
                .map_or(1, |winner| if by_color[winner.index()] == 0 { 2 } else { 0 })
        });
        let score: usize = half_points.sum();
        let sequence = &mut self.sequence;
        sequence.games += 2;
        if !has_repeat {
            sequence.pairs[score] += 1;
            sequence.decision = test.decision(&sequence.pairs);
        }
        if (sequence.games / 2).is_multiple_of(1 << sequence.thinning) {
            sequence.trace.push(test.llr(&sequence.pairs) as f32);
        }
        if sequence.trace.len() == MOST_TRACE_POINTS {
            sequence.trace = sequence.trace.iter().copied().skip(1).step_by(2).collect();
            sequence.thinning += 1;
        }
        if sequence.decision.is_some() {
            let games = sequence.games;
            self.stages.retain(|stage| stage.games_before < games);
            self.stages
                .iter_mut()
                .for_each(|stage| stage.games = stage.games.min(games - stage.games_before));
        }
    }

    pub fn sprt(&self) -> Option<SprtReport> {
        let (Format::Sprt(test), Sequence { games, pairs, decision, trace, thinning }) =
            (self.format, &self.sequence)
        else {
            return None;
        };
        let rounded = |llr: f64| (llr * 1000.0).round() / 1000.0;
        let (llr, [lower, upper]) = (rounded(test.llr(pairs)), test.bounds().map(rounded));
        let before = (0..).zip(std::iter::once(&0.0).chain(trace));
        let before = before.map(|(point, &llr)| ((2 * point) << thinning, rounded(llr.into())));
        let trace = before.filter(|(after, _)| after < games).chain([(*games, llr)]).collect();
        let verdict = match decision {
            Some(true) => SprtVerdict::Pass,
            Some(false) => SprtVerdict::Fail,
            None => SprtVerdict::Undecided,
        };
        Some(SprtReport { test, verdict, llr, lower, upper, games: *games, pairs: *pairs, trace })
    }

    pub(crate) fn tested_pairs(&self) -> Option<[u64; 5]> {
        matches!(self.format, Format::Sprt(_)).then_some(self.sequence.pairs)
    }
}
