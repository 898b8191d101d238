//! A single-elimination bracket, seeded in the order of the list.

use super::stage::{Pairs, alternate};
use super::{Decider, Round, Schedule, Tie};
use crate::Tally;

impl Schedule {
    pub(super) fn pair_knockout_stage(&mut self, tie_break_games: u32, tally: &Tally) -> bool {
        let playing = |ties: &[Tie]| -> Vec<[usize; 2]> {
            let open = ties.iter().filter(|tie| tie.decided_by.is_none());
            let mut pairs: Vec<_> =
                open.filter_map(|tie| Some([tie.entrants[0]?, tie.entrants[1]?])).collect();
            alternate(&mut pairs);
            pairs
        };
        let mut games = 2;
        loop {
            let ties = self.fields.last().map(|field| self.ties(field, tie_break_games, tally));
            let next_field = match ties {
                None => seeded_field(self.entrants),
                Some(ties) if !playing(&ties).is_empty() => {
                    self.push(self.fields.len() as u32, Pairs::Listed { pairs: playing(&ties) }, games, None);
                    return true;
                }
                Some(ties) if ties.len() < 2 => return false,
                Some(ties) => ties.iter().map(|tie| tie.winner).collect(),
            };
            self.fields.push(next_field);
            games = self.games_per_pair;
        }
    }

    /// Every round to the final, with the places that are known.
    pub(super) fn bracket(&self, tie_break_games: u32, tally: &Tally) -> Vec<Round> {
        let mut rounds: Vec<_> =
            self.fields.iter().map(|field| self.ties(field, tie_break_games, tally)).collect();
        for (ties, next_field) in rounds.iter_mut().zip(self.fields.iter().skip(1)) {
            for (tie, &went_on) in ties.iter_mut().zip(next_field) {
                // A later disqualification does not bring back those whom the bot had beaten.
                if tie.winner != went_on {
                    (tie.winner, tie.decided_by) = (went_on, tie.decided_by.map(|_| self.decider_of(tie)));
                }
            }
        }
        while let Some(before) = rounds.last().filter(|ties| ties.len() > 1) {
            let awaited =
                |[upper, lower]: &[Tie; 2]| Tie { entrants: [upper.winner, lower.winner], ..Tie::default() };
            rounds.push(before.as_chunks().0.iter().map(awaited).collect());
        }
        (1..).zip(rounds).map(|(number, matches)| Round { number, matches }).collect()
    }

    fn ties(&self, field: &[Option<usize>], tie_break_games: u32, tally: &Tally) -> Vec<Tie> {
        let settle = |&entrants: &[Option<usize>; 2]| {
            let tie = self.tie(entrants, tally);
            let extra = tie.games.saturating_sub(self.games_per_pair.into());
            let (winner, decided_by) = match (tie.decided_by, tie.winner) {
                (Some(Decider::Games), _) if extra % 2 == 1 => (None, None),
                (Some(Decider::Games), None) if extra < tie_break_games.into() => (None, None),
                (Some(Decider::Games), winner) => {
                    (winner.or(entrants[0].min(entrants[1])), Some(self.decider_of(&tie)))
                }
                (decided_by, winner) => (winner, decided_by),
            };
            Tie { winner, decided_by, ..tie }
        };
        field.as_chunks().0.iter().map(settle).collect()
    }

    /// For a match that was played to its end.
    fn decider_of(&self, tie: &Tie) -> Decider {
        match tie.games {
            _ if tie.entrants.contains(&None) => Decider::Bye,
            games if games < self.games_per_pair.into() => Decider::Disqualification,
            _ if tie.points[0] == tie.points[1] => Decider::Seed,
            games if games > self.games_per_pair.into() => Decider::TieBreak,
            _ => Decider::Games,
        }
    }
}

/// The first seed meets the last, the first two can meet only in the final, and byes go to the first seeds.
fn seeded_field(entrants: usize) -> Vec<Option<usize>> {
    let mut seeds = vec![0];
    while seeds.len() < entrants.max(2) {
        let last = 2 * seeds.len() - 1;
        seeds = seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect();
    }
    seeds.into_iter().map(|seed| Some(seed).filter(|&seed| seed < entrants)).collect()
}
