//! Who plays whom. A schedule grows a stage at a time, and each stage follows from the results
//! before it alone, so the order in which games end changes nothing.

mod knockout;
mod matching;
mod rounds;
mod sequence;
mod stage;
mod swiss;

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use serde::{Deserialize, Serialize};

pub use rounds::{Decider, Round, Tie};
use sequence::Sequence;
pub use sequence::{SprtReport, SprtVerdict};
pub use stage::Fixture;
use stage::{Pairs, Stage};
pub(crate) use swiss::{MAX_SWISS_ROUNDS, check_rounds as check_swiss_rounds};

use crate::plan::MAX_GAMES;
use crate::{Format, Tally, TieBreakRules};

/// The database stores it as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Schedule {
    format: Format,
    entrants: usize,
    games_per_pair: u32,
    stages: Vec<Stage>,
    /// A knockout's places at the start of each round so far, from the top of the bracket.
    #[serde(default)]
    fields: Vec<Vec<Option<usize>>>,
    #[serde(default)]
    sequence: Sequence,
    /// Each with what [`Schedule::pairings`] was then.
    #[serde(default)]
    disqualified: BTreeMap<usize, usize>,
    #[serde(default)]
    tie_breaks: TieBreakRules,
}

impl Schedule {
    /// With its first stage, which must not pass [`MAX_GAMES`]: see [`Schedule::most_games`].
    pub fn new(format: Format, entrants: usize, games_per_pair: u32) -> Schedule {
        let format = match format {
            Format::Swiss { rounds } => Format::Swiss { rounds: Some(swiss::rounds(rounds, entrants)) },
            other => other,
        };
        let mut schedule = Schedule { games_per_pair, ..Schedule::unstarted(format, entrants) };
        match Schedule::fixed_pairs(format, entrants) {
            Some(pairs) => schedule.push(1, pairs, games_per_pair, None),
            None => drop(schedule.advance(&Tally::new())),
        }
        schedule
    }

    /// With no games, for the table of a tournament that has not started.
    pub fn unstarted(format: Format, entrants: usize) -> Schedule {
        Schedule {
            format,
            entrants,
            games_per_pair: 0,
            stages: Vec::new(),
            fields: Vec::new(),
            sequence: Sequence::default(),
            disqualified: BTreeMap::new(),
            tie_breaks: TieBreakRules::Fide2026,
        }
    }

    /// How many games a tournament has if every tie-break is played and no test stops it.
    pub fn most_games(format: Format, entrants: usize, games_per_pair: u32) -> u64 {
        let (matches, extra) = match format {
            Format::Swiss { rounds } => (swiss::rounds(rounds, entrants) as usize * (entrants / 2), 0),
            Format::Knockout { tie_break_games } => (entrants.saturating_sub(1), tie_break_games),
            _ => (Schedule::fixed_pairs(format, entrants).map_or(0, |pairs| pairs.len()), 0),
        };
        matches as u64 * u64::from(games_per_pair + extra)
    }

    fn fixed_pairs(format: Format, entrants: usize) -> Option<Pairs> {
        match format {
            Format::RoundRobin | Format::Sprt(_) => Some(Pairs::All { entrants }),
            Format::Gauntlet { challengers } => Some(Pairs::Gauntlet { challengers, entrants }),
            Format::Swiss { .. } | Format::Knockout { .. } | Format::Ladder => None,
        }
    }

    pub fn format(&self) -> Format {
        self.format
    }

    pub fn tie_breaks(&self) -> TieBreakRules {
        self.tie_breaks
    }

    pub(crate) fn set_tie_breaks(&mut self, rules: TieBreakRules) {
        self.tie_breaks = rules;
    }

    pub fn games_per_pair(&self) -> u32 {
        self.games_per_pair
    }

    /// Of the stages so far.
    pub fn game_count(&self) -> u32 {
        self.stages.last().map_or(0, Stage::games_through)
    }

    /// Of the stages so far.
    pub fn opening_count(&self) -> usize {
        self.stages.last().map_or(0, Stage::openings_through)
    }

    /// In the rounds that are not paired yet, without tie-breaks.
    pub fn games_to_come(&self) -> u32 {
        let matches = match self.format {
            Format::Swiss { rounds } => {
                rounds.unwrap_or(0).saturating_sub(self.round()) as usize
                    * ((self.entrants - self.disqualified.len()) / 2)
            }
            Format::Knockout { .. } => self.fields.last().map_or(0, |field| (field.len() / 2).max(1) - 1),
            _ => 0,
        };
        matches as u32 * self.games_per_pair
    }

    /// How many openings the whole tournament uses, without tie-breaks.
    pub fn expected_openings(&self) -> usize {
        let rounds = match self.format {
            Format::Swiss { rounds } => rounds.unwrap_or(0),
            Format::Knockout { .. } => self.entrants.next_power_of_two().ilog2(),
            _ => 1,
        };
        (rounds * self.games_per_pair.div_ceil(2)) as usize
    }

    /// The game of this number, from 1 to [`Schedule::game_count`].
    pub fn fixture(&self, number: u32) -> Fixture {
        self.stages[self.stages.partition_point(|stage| stage.games_through() < number)].fixture(number)
    }

    /// The games with these numbers that are to be played: none of a disqualified entrant's.
    pub fn fixtures(&self, numbers: Range<u32>) -> impl Iterator<Item = Fixture> + Send {
        numbers
            .map(|number| self.fixture(number))
            .filter(|fixture| !fixture.entrants.iter().any(|&entrant| self.is_disqualified(entrant)))
    }

    /// The numbers of the games that were scheduled after the first `known`.
    pub fn numbers_after(&self, known: u32) -> Range<u32> {
        known + 1..self.game_count() + 1
    }

    /// Once every game so far is in `tally`: adds the next stage, and says whether there is one.
    pub fn advance(&mut self, tally: &Tally) -> bool {
        match self.format {
            Format::Swiss { rounds } => self.pair_swiss_round(rounds.unwrap_or(0), tally),
            Format::Knockout { tie_break_games } => self.pair_knockout_stage(tie_break_games, tally),
            _ => false,
        }
    }

    /// A ladder's next round: the first entrant against each of these, who may be new. One that comes again
    /// does so in a further stage, and so on other openings.
    pub fn challenge(&mut self, opponents: &[usize], games: u32) {
        self.entrants = opponents.iter().fold(self.entrants, |count, &opponent| count.max(opponent + 1));
        let (round, mut waiting) = (self.round() + 1, opponents.to_vec());
        while !waiting.is_empty() {
            let mut met = HashSet::new();
            let pairs = waiting
                .extract_if(.., |opponent| met.insert(*opponent))
                .map(|opponent| [0, opponent])
                .collect();
            self.push(round, Pairs::Listed { pairs }, games, None);
        }
    }

    /// More Swiss rounds, or else so many more openings for every pair. A Swiss that had ended needs
    /// [`Schedule::advance`] next.
    pub fn add_rounds(&mut self, more: u32) -> Result<(), String> {
        let mut longer = (self.format, self.games_per_pair);
        match (self.format, Schedule::fixed_pairs(self.format, self.entrants)) {
            _ if !(1..=MAX_GAMES).contains(&more) => return Err(format!("add 1 to {MAX_GAMES} rounds")),
            (Format::Swiss { rounds }, _) => {
                let rounds = rounds.unwrap_or(0) + more;
                swiss::check_rounds(rounds, self.entrants)?;
                longer.0 = Format::Swiss { rounds: Some(rounds) };
            }
            _ if self.sequence.decision.is_some() => {
                return Err(
                    "this test has decided, and more games would spoil its error rates; start another".into(),
                );
            }
            (_, Some(_)) => longer.1 += 2 * more,
            (format, None) => return Err(format!("a {format} has no rounds to add")),
        }
        let games = Schedule::most_games(longer.0, self.entrants, longer.1);
        if games > MAX_GAMES.into() {
            return Err(format!("that makes {games} games, and the limit is {MAX_GAMES}; add fewer rounds"));
        }
        (self.format, self.games_per_pair) = longer;
        if let Some(pairs) = Schedule::fixed_pairs(self.format, self.entrants) {
            self.push(self.round() + 1, pairs, 2 * more, None);
        }
        Ok(())
    }

    pub fn is_disqualified(&self, entrant: usize) -> bool {
        self.disqualified.contains_key(&entrant)
    }

    pub fn disqualify(&mut self, entrant: usize) -> Result<(), String> {
        if matches!(self.format, Format::Sprt(_) | Format::Ladder) {
            return Err("nobody can be disqualified from a test or the ladder; cancel it instead".into());
        }
        let pairings = self.pairings();
        self.disqualified.entry(entrant).or_insert(pairings);
        Ok(())
    }

    pub fn reinstate(&mut self, entrant: usize) -> Result<(), String> {
        let has_missed = |&pairings: &usize| self.format.has_rounds() && pairings < self.pairings();
        if self.disqualified.get(&entrant).is_some_and(has_missed) {
            return Err("later games were paired without it, so it cannot come back".into());
        }
        self.disqualified.remove(&entrant);
        Ok(())
    }

    /// Those of the results that stand: none against a disqualified entrant.
    pub fn standing_results<'a>(&self, tally: &'a Tally) -> Cow<'a, Tally> {
        let stands = |pair: &[usize; 2]| !pair.iter().any(|&entrant| self.is_disqualified(entrant));
        if tally.keys().all(stands) {
            return Cow::Borrowed(tally);
        }
        Cow::Owned(
            tally.iter().filter(|(pair, _)| stands(pair)).map(|(&pair, &totals)| (pair, totals)).collect(),
        )
    }

    /// The latest, or 0 before the first.
    pub fn round(&self) -> u32 {
        self.stages.last().map_or(0, |stage| stage.round)
    }

    /// Grows whenever results decide who plays next, even if that is nobody.
    fn pairings(&self) -> usize {
        self.stages.len() + self.fields.len()
    }

    fn push(&mut self, round: u32, pairs: Pairs, games: u32, bye: Option<usize>) {
        let (games_before, openings_before) = (self.game_count(), self.opening_count());
        self.stages.push(Stage { round, pairs, games, games_before, openings_before, bye });
    }
}
