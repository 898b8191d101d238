//! What a local run remembers of its games, which end in any order.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use arena_referee::Ending;

use crate::plan::{Entry, Plan};
use crate::{FaultCount, Faults, GameRecord, GameReport, Standings, Tally, distinct_names};

pub struct Scorebook {
    plan: Arc<Plan>,
    names: Vec<String>,
    is_played: Vec<bool>,
    fingerprints: HashSet<i64>,
    tally: Tally,
    faults: FaultCount,
    /// What the bot logged in the losing move of the first game of each of `faults`.
    last_words: BTreeMap<(usize, Ending), Vec<u8>>,
    records: Option<BTreeMap<u32, GameRecord>>,
}

impl Scorebook {
    /// Without `keep_games`, it needs only a few bytes for each game.
    pub fn new(plan: Arc<Plan>, keep_games: bool) -> Scorebook {
        Scorebook {
            names: distinct_names(plan.bots.iter().map(Entry::name)),
            is_played: vec![false; plan.schedule.game_count() as usize],
            fingerprints: HashSet::new(),
            tally: Tally::new(),
            faults: FaultCount::default(),
            last_words: BTreeMap::new(),
            records: keep_games.then(BTreeMap::new),
            plan,
        }
    }

    /// Returns false, and adds nothing, if that game is not one that is still to play.
    pub fn add(&mut self, number: u32, record: GameRecord) -> bool {
        match self.is_played.get_mut((number as usize).wrapping_sub(1)) {
            Some(is_played @ false) => *is_played = true,
            _ => return false,
        }
        let entrants = self.plan.schedule.fixture(number).entrants;
        let is_repeat =
            !self.fingerprints.insert(record.fingerprint(&entrants.map(|entrant| entrant as i64)));
        self.tally.entry(entrants).or_default().add(record.verdict.result, is_repeat);
        let names = entrants.map(|entrant| self.names[entrant].as_str());
        if let Some(first) = self.faults.add(number, entrants, names, &record) {
            self.last_words.insert((first.entrant, first.ending), record.transcript.last_words().to_vec());
        }
        self.records.as_mut().map(|records| records.insert(number, record));
        true
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// If games are kept.
    pub fn record(&self, number: u32) -> Option<&GameRecord> {
        self.records.as_ref()?.get(&number)
    }

    /// The numbers of the games that were kept, in order.
    pub fn played(&self) -> impl DoubleEndedIterator<Item = u32> {
        self.records.iter().flatten().map(|(&number, _)| number)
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

    /// Each with the log of its first losing move.
    pub fn faults(&self) -> impl Iterator<Item = (&Faults, &Vec<u8>)> {
        self.faults.iter().zip(self.last_words.values())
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
