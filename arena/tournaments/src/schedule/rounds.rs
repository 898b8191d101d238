//! The matches of a Swiss or a knockout, round by round. Two bots meet at most once in either, so
//! their totals are their match.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Schedule;
use crate::standings::score_between;
use crate::{Format, Tally, points};

/// Its fields in JSON are a public contract, as are those of what it holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Round {
    /// From 1.
    pub number: u32,
    /// In a knockout, from the top of the bracket: the winners of each two meet next.
    pub matches: Vec<Tie>,
}

/// One match, or a bye.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Tie {
    /// Null for a bye, and for a place that an earlier round is yet to fill.
    #[schema(value_type = Vec<Option<usize>>)]
    pub entrants: [Option<usize>; 2],
    #[schema(value_type = Vec<f64>)]
    pub points: [f64; 2],
    /// Played so far, tie-breaks included.
    pub games: u64,
    pub winner: Option<usize>,
    /// Null until it is over.
    pub decided_by: Option<Decider>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Decider {
    /// Without a winner, the match was drawn.
    Games,
    TieBreak,
    /// Still level after the last tie-break, so the bot that is earlier in the list went on.
    Seed,
    Bye,
    Disqualification,
}

impl Schedule {
    /// Empty unless the format has rounds.
    pub fn rounds(&self, tally: &Tally) -> Vec<Round> {
        match self.format {
            Format::Swiss { .. } => self.swiss_rounds(tally),
            Format::Knockout { tie_break_games } => self.bracket(tie_break_games, tally),
            _ => Vec::new(),
        }
    }

    /// The match after its regular games, with no tie-break considered.
    pub(super) fn tie(&self, entrants: [Option<usize>; 2], tally: &Tally) -> Tie {
        let [Some(first), Some(second)] = entrants else {
            let winner = entrants.into_iter().flatten().find(|&entrant| !self.is_disqualified(entrant));
            return Tie { entrants, winner, decided_by: Some(Decider::Bye), ..Tie::default() };
        };
        let score @ [wins, _, losses] = score_between(tally, first, second);
        let games = score.iter().sum();
        let (winner, decided_by) = match [first, second].map(|entrant| self.is_disqualified(entrant)) {
            [false, false] if games < self.games_per_pair.into() => (None, None),
            [false, false] if wins == losses => (None, Some(Decider::Games)),
            [false, false] => (Some(if wins > losses { first } else { second }), Some(Decider::Games)),
            [true, true] => (None, Some(Decider::Disqualification)),
            [is_out, _] => (Some(if is_out { second } else { first }), Some(Decider::Disqualification)),
        };
        Tie { entrants, points: [points(score), games as f64 - points(score)], games, winner, decided_by }
    }
}

impl Tie {
    /// One for a won match or a bye, and a half for a drawn match.
    pub fn match_points(&self, entrant: usize) -> f64 {
        match (self.winner, self.decided_by) {
            (Some(winner), _) if winner == entrant => 1.0,
            (None, Some(Decider::Games)) => 0.5,
            _ => 0.0,
        }
    }
}

impl Round {
    /// Each entrant's total.
    pub(crate) fn match_points(rounds: &[Round], entrants: usize) -> Vec<f64> {
        let mut totals = vec![0.0; entrants];
        for tie in rounds.iter().flat_map(|round| &round.matches) {
            tie.entrants
                .into_iter()
                .flatten()
                .for_each(|entrant| totals[entrant] += tie.match_points(entrant));
        }
        totals
    }
}
