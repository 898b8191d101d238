//! A game as it is read back, whether queued, in play or finished.

use arena_records::{PlayerClock, Record, StartPosition, Transcript, about};
use arena_referee::{ClockKind, Span, TimeControl, Verdict};
use arena_rules::Variant;
use arena_tables::TableSettings;
use arena_tournaments::{Conditions, ScheduledGame};
use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

#[derive(Clone, Debug)]
pub struct StoredGame {
    pub id: i64,
    /// Its place in its tournament, or at its table.
    pub number: u32,
    pub venue: Venue,
    pub names: [String; 2],
    /// Without the bots' logs, until [`Store::add_logs`].
    pub transcript: Transcript,
    /// A worker has published moves of it, and has not finished it.
    pub in_play: bool,
    pub verdict: Option<Verdict>,
    pub reason: Option<String>,
    pub finished_at: Option<DateTime<Utc>>,
}

#[derive(Clone, Debug)]
pub enum Venue {
    Tournament(TournamentGame),
    Table(TableGameDetails),
}

#[derive(Clone, Debug)]
pub struct TournamentGame {
    pub tournament_id: i64,
    pub tournament_name: String,
    pub conditions: Conditions,
    /// Black's and White's positions among the entrants.
    pub entrants: [usize; 2],
}

/// What is kept of the table at which a game was played, as JSON. Pairs are Black's, then White's.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableGameDetails {
    #[serde(flatten)]
    pub settings: TableSettings,
    pub is_person: [bool; 2],
    /// Before and after the game.
    pub ratings: Option<[[i32; 2]; 2]>,
    /// If a bot played.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub provenance: Option<Provenance>,
    /// If it was played on from a position that was set up.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<StartPosition>,
    /// What the banks held at the end.
    #[serde(default)]
    pub time_left: [Option<Span>; 2],
    /// What admits others than its players, if it is not public.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub link_key: Option<u64>,
}

impl StoredGame {
    pub fn variant(&self) -> Variant {
        match &self.venue {
            Venue::Tournament(game) => game.conditions.variant,
            Venue::Table(game) => game.settings.variant,
        }
    }

    pub fn in_tournament(&self) -> Option<&TournamentGame> {
        if let Venue::Tournament(game) = &self.venue { Some(game) } else { None }
    }

    /// As files hold it.
    pub fn record(&self) -> Record {
        let [black, white] = self.names.clone();
        let mut record = Record {
            black,
            white,
            transcript: self.transcript.clone(),
            result: self.verdict.map(|verdict| verdict.result),
            ending: self.verdict.map(|verdict| verdict.ending),
            reason: self.reason.clone(),
            ..Record::new(self.variant())
        };
        record.about.extend(self.finished_at.map(|at| (about::DATE.into(), at.date_naive().to_string())));
        match &self.venue {
            Venue::Tournament(TournamentGame { tournament_name, conditions, .. }) => {
                record.about.insert(about::EVENT.into(), tournament_name.clone());
                record.about.insert(about::ROUND.into(), self.number.to_string());
                (record.clock, record.move_limit) = (Some(conditions.clock), conditions.move_limit);
                record.clocks = Some([conditions.time.into(); 2]);
            }
            Venue::Table(game) => add_table(game, &mut record),
        }
        record
    }
}

/// What decides a game between bots, beside their modules.
// A table's game stores it as JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct Provenance {
    pub conditions: Conditions,
    pub meter_version: i32,
    /// The tournament's, or that of the game at a table.
    pub seed: u64,
}

impl Provenance {
    /// Black's and White's, in the game of this number.
    pub fn seeds(&self, number: u32) -> [u64; 2] {
        ScheduledGame::seeds(self.seed, number)
    }
}

fn add_table(game: &TableGameDetails, record: &mut Record) {
    let controls = game.is_person.map(|is_person| match game.provenance.filter(|_| !is_person) {
        Some(bot) => bot.conditions.time,
        None => TimeControl { move_time: None, bank: game.settings.time },
    });
    let clocks = [0, 1].map(|side| PlayerClock { control: controls[side], left: game.time_left[side] });
    record.clocks = (controls != [TimeControl::default(); 2]).then_some(clocks);
    (record.clock, record.start) = (game.settings.time.map(|_| ClockKind::Real), game.start.clone());
    let ratings =
        [about::BLACK_RATING, about::WHITE_RATING].into_iter().zip(game.ratings.into_iter().flatten());
    record.about.extend(ratings.map(|(key, [before, _])| (key.into(), before.to_string())));
}
