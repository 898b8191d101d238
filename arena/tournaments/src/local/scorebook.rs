//! What a local run remembers of its games, which end in any order.

use std::collections::{BTreeMap, HashSet};

use arena_referee::{Ending, GameResult};

use crate::plan::Plan;
use crate::{GameRecord, GameReport, Standings, Tally, distinct_names};

pub struct Scorebook<'a> {
    plan: &'a Plan,
    names: Vec<String>,
    is_played: Vec<bool>,
    fingerprints: HashSet<i64>,
    tally: Tally,
    faults: BTreeMap<(usize, Ending), Faults>,
    records: Option<BTreeMap<u32, GameRecord>>,
}

/// The games that one bot lost by one kind of fault, and the first of them.
pub struct Faults {
    pub name: String,
    pub ending: Ending,
    pub count: u32,
    pub first_game: u32,
    pub deed: String,
    /// What it logged during the losing move.
    pub log: Vec<u8>,
}

impl Faults {
    pub fn games(&self) -> String {
        format!("{} game{}", self.count, if self.count == 1 { "" } else { "s" })
    }
}

impl<'a> Scorebook<'a> {
    /// Without `keep_games`, it needs only a few bytes for each game.
    pub fn new(plan: &'a Plan, keep_games: bool) -> Scorebook<'a> {
        Scorebook {
            plan,
            names: distinct_names(plan.bots.iter().map(ToString::to_string)),
            is_played: vec![false; plan.schedule.game_count() as usize],
            fingerprints: HashSet::new(),
            tally: Tally::new(),
            faults: BTreeMap::new(),
            records: keep_games.then(BTreeMap::new),
        }
    }

    /// Returns false, and adds nothing, if that game is not one that is still to play.
    pub fn add(&mut self, number: u32, record: GameRecord) -> bool {
        match self.is_played.get_mut((number as usize).wrapping_sub(1)) {
            Some(is_played @ false) => *is_played = true,
            _ => return false,
        }
        let entrants = self.plan.schedule.fixture(number).entrants;
        let is_repeat = !self.fingerprints.insert(record.fingerprint(entrants.map(|entrant| entrant as i64)));
        self.tally.entry(entrants).or_default().add(record.verdict.result, is_repeat);
        if let Some(deed) = &record.reason {
            self.add_fault(
                number,
                entrants[usize::from(record.verdict.result == GameResult::Black)],
                deed,
                &record,
            );
        }
        self.records.as_mut().map(|records| records.insert(number, record));
        true
    }

    fn add_fault(
        &mut self,
        number: u32,
        loser: usize,
        deed: &str,
        GameRecord { transcript, verdict, .. }: &GameRecord,
    ) {
        let last_note =
            transcript.notes.last().filter(|note| usize::from(note.ply) == transcript.moves.len());
        let this = Faults {
            name: self.names[loser].clone(),
            ending: verdict.ending,
            count: 0,
            first_game: number,
            deed: deed.to_owned(),
            log: last_note.map(|note| note.log.clone()).unwrap_or_default(),
        };
        let earlier = self.faults.remove(&(loser, verdict.ending));
        let count = 1 + earlier.as_ref().map_or(0, |earlier| earlier.count);
        let first = earlier.filter(|earlier| earlier.first_game < number).unwrap_or(this);
        self.faults.insert((loser, verdict.ending), Faults { count, ..first });
    }

    pub fn names(&self) -> &[String] {
        &self.names
    }

    /// The names of Black and White in a scheduled game.
    pub fn players(&self, number: u32) -> [&str; 2] {
        self.plan.schedule.fixture(number).entrants.map(|entrant| self.names[entrant].as_str())
    }

    pub fn unplayed(&self) -> Vec<u32> {
        (1..).zip(&self.is_played).filter(|(_, is_played)| !**is_played).map(|(number, _)| number).collect()
    }

    pub fn tally(&self) -> &Tally {
        &self.tally
    }

    pub fn faults(&self) -> impl Iterator<Item = &Faults> {
        self.faults.values()
    }

    pub fn standings(&self) -> Standings {
        Standings::new(&self.names, &self.tally).with_warnings(&self.plan.warnings)
    }

    /// The games that were kept, in schedule order.
    pub fn games(&self) -> impl Iterator<Item = GameReport<'_>> {
        self.records
            .iter()
            .flatten()
            .map(|(&number, record)| GameReport::new(number, self.players(number), record))
    }
}
