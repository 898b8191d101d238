//! From a pool's totals to its table, on the scale that the house bots pin.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use arena_ratings::Anchor;
use arena_tournaments::{Conditions, Standing, Standings, Tally, house};
use serde::{Deserialize, Serialize};

use super::totals::PairEntry;
use crate::Version;

/// Past so many rows, a table lists only the house's versions and each bot's latest. Every game still counts.
const MOST_ROWS: usize = 1500;

/// The column `pools.fit`.
#[derive(Serialize, Deserialize)]
pub(crate) struct PoolFit {
    /// For each row's `entrant`.
    pub(super) version_ids: Vec<i64>,
    /// The entrants whose ratings were given.
    pub(super) pinned: Vec<usize>,
    pub(super) table: Standings,
    pub(super) rated_games: i64,
}

impl PoolFit {
    /// `versions` are all those in `totals`, in the order of their ids. So are the players of `pins` and `anchor`.
    pub(super) fn new(
        versions: &[Version],
        totals: Vec<PairEntry>,
        pins: &[Anchor],
        anchor: Option<Anchor>,
    ) -> PoolFit {
        let names: Vec<_> = versions.iter().map(|version| version.reference().to_string()).collect();
        let version_ids: Vec<_> = versions.iter().map(|version| version.id).collect();
        let rated_games = totals.iter().flat_map(|(_, totals)| totals.results()).sum::<u64>() as i64;
        let place = |id: usize| version_ids.binary_search(&(id as i64)).ok();
        let by_place = |([black, white], totals): PairEntry| Some(([place(black)?, place(white)?], totals));
        let tally: Tally = totals.into_iter().filter_map(by_place).collect();
        let table = Standings::by_rating(&names, &tally, pins, anchor);
        PoolFit { table, version_ids, pinned: pins.iter().map(|pin| pin.player).collect(), rated_games }
    }

    /// Each with its version's id.
    pub fn rows(&self) -> impl Iterator<Item = (i64, &Standing)> {
        self.table.standings.iter().map(|row| (self.version_ids[row.entrant], row))
    }

    /// Whether games link it to a pinned bot. If not, it is relative to the mean of its group.
    pub fn is_on_scale(&self, row: &Standing) -> bool {
        !self.pinned.is_empty() && row.group == 0
    }

    /// Gives a version this row on the fixed scale. [`PoolFit::retain`] then ranks it.
    pub(super) fn put(&mut self, version_id: i64, row: Standing) {
        self.retain(|id| id != version_id);
        let rows = &mut self.table.standings;
        let place = rows.partition_point(|other| other.group == 0 && other.elo > row.elo);
        rows.insert(place, Standing { entrant: self.version_ids.len(), ..row });
        self.version_ids.push(version_id);
    }

    /// Keeps the rows of these versions, and ranks them again.
    pub(super) fn retain(&mut self, keeps: impl Fn(i64) -> bool) {
        let (rows, stays) =
            (&mut self.table.standings, |row: &Standing| keeps(self.version_ids[row.entrant]));
        for place in 1..rows.len() {
            if !stays(&rows[place]) {
                rows[place - 1].los = None;
            }
        }
        rows.retain(stays);
        for group in rows.chunk_by_mut(|a, b| a.group == b.group) {
            (1..).zip(group).for_each(|(rank, row)| row.rank = rank);
        }
    }
}

/// The pinned ones among these versions, by their places.
pub(super) fn house_pins(versions: &[Version], conditions: &Conditions) -> Vec<Anchor> {
    let pins = house::pins(conditions);
    let own = versions.iter().enumerate().filter(|(_, version)| version.owner == house::OWNER);
    let pinned = own.filter_map(|(player, version)| {
        pins.iter().find(|pin| pin.bot == version.name).map(|pin| Anchor { player, elo: pin.elo })
    });
    pinned.collect()
}

/// Of versions in the order of their ids: the house's, each bot's latest, and the newest others that there is room for.
pub(super) fn listed_versions(versions: &[Version]) -> HashSet<i64> {
    let latest: HashMap<_, _> = versions.iter().map(|version| (version.bot_id, version.id)).collect();
    let (current, mut older): (Vec<_>, Vec<_>) = versions
        .iter()
        .partition(|version| version.owner == house::OWNER || latest[&version.bot_id] == version.id);
    older.sort_by_key(|version| Reverse(version.id));
    older.truncate(MOST_ROWS.saturating_sub(current.len()));
    current.into_iter().chain(older).map(|version| version.id).collect()
}
