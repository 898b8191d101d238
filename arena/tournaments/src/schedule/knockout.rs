//! A single-elimination bracket, seeded in the order of the list.

use super::rounds::{DecidedBy, Match, Round};
use super::stage::{Pairs, alternate};
use super::state::Schedule;
use crate::Tally;

impl Schedule {
    pub(super) fn pair_knockout_stage(&mut self, tie_break_games: u32, tally: &Tally) -> bool {
        let playing = |matches: &[Match]| -> Vec<[usize; 2]> {
            let open = matches.iter().filter(|pairing| pairing.decided_by.is_none());
            let mut pairs: Vec<_> =
                open.filter_map(|pairing| Some([pairing.entrants[0]?, pairing.entrants[1]?])).collect();
            alternate(&mut pairs);
            pairs
        };
        let mut games = 2;
        loop {
            let matches = self.fields.last().map(|field| self.matches_of(field, tie_break_games, tally));
            let next_field = match matches {
                None => seeded_field(self.entrants),
                Some(matches) if !playing(&matches).is_empty() => {
                    self.push(
                        self.fields.len() as u32,
                        Pairs::Listed { pairs: playing(&matches) },
                        games,
                        None,
                    );
                    return true;
                }
                Some(matches) if matches.len() < 2 => return false,
                Some(matches) => matches.iter().map(|pairing| pairing.winner).collect(),
            };
            self.fields.push(next_field);
            games = self.games_per_pair;
        }
    }

    /// Every round to the final, with the places that are known.
    pub(super) fn bracket(&self, tie_break_games: u32, tally: &Tally) -> Vec<Round> {
        let mut rounds: Vec<_> =
            self.fields.iter().map(|field| self.matches_of(field, tie_break_games, tally)).collect();
        for (matches, next_field) in rounds.iter_mut().zip(self.fields.iter().skip(1)) {
            for (pairing, &went_on) in matches.iter_mut().zip(next_field) {
                // A later disqualification does not bring back those whom the bot had beaten.
                if pairing.winner != went_on {
                    (pairing.winner, pairing.decided_by) =
                        (went_on, pairing.decided_by.map(|_| self.decided_by(pairing)));
                }
            }
        }
        while let Some(before) = rounds.last().filter(|matches| matches.len() > 1) {
            let awaited = |[upper, lower]: &[Match; 2]| Match {
                entrants: [upper.winner, lower.winner],
                ..Match::default()
            };
            rounds.push(before.as_chunks().0.iter().map(awaited).collect());
        }
        (1..).zip(rounds).map(|(number, matches)| Round { number, matches }).collect()
    }

    fn matches_of(&self, field: &[Option<usize>], tie_break_games: u32, tally: &Tally) -> Vec<Match> {
        let settle = |&entrants: &[Option<usize>; 2]| {
            let pairing = self.match_between(entrants, tally);
            let extra = pairing.games.saturating_sub(self.games_per_pair.into());
            let (winner, decided_by) = match (pairing.decided_by, pairing.winner) {
                (Some(DecidedBy::Games), _) if extra % 2 == 1 => (None, None),
                (Some(DecidedBy::Games), None) if extra < tie_break_games.into() => (None, None),
                (Some(DecidedBy::Games), winner) => {
                    (winner.or(entrants[0].min(entrants[1])), Some(self.decided_by(&pairing)))
                }
                (decided_by, winner) => (winner, decided_by),
            };
            Match { winner, decided_by, ..pairing }
        };
        field.as_chunks().0.iter().map(settle).collect()
    }

    /// For a match that was played to its end.
    fn decided_by(&self, pairing: &Match) -> DecidedBy {
        match pairing.games {
            _ if pairing.entrants.contains(&None) => DecidedBy::Bye,
            games if games < self.games_per_pair.into() => DecidedBy::Disqualification,
            _ if pairing.points[0] == pairing.points[1] => DecidedBy::Seed,
            games if games > self.games_per_pair.into() => DecidedBy::TieBreak,
            _ => DecidedBy::Games,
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
