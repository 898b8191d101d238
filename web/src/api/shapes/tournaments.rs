use arena_store::Status;
use arena_tournaments::{Format, Standings};
use chrono::{DateTime, Utc};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Conditions, Ending, File};

#[derive(ToSchema)]
pub struct Tournament {
    id: i64,
    name: String,
    organizer: String,
    status: Status,
    format: Format,
    conditions: Conditions,
    meter_version: i32,
    /// Null for all but the organizer until the start, and if it is secret, until the end.
    seed: Option<u64>,
    games_per_pair: i32,
    /// The time between the moves that are shown.
    pace: Option<String>,
    /// The latest that is paired, from 1.
    round: i32,
    /// As expected now: tie-breaks add to it, and an SPRT's decision cuts it short.
    game_count: i32,
    played: i32,
    /// At the speed of late, while it runs.
    seconds_left: Option<u64>,
    created_at: DateTime<Utc>,
    starts_at: Option<DateTime<Utc>>,
    started_at: Option<DateTime<Utc>>,
    /// Also when it was cancelled.
    finished_at: Option<DateTime<Utc>>,
    /// The time of day at which it starts a copy of itself.
    nightly: Option<String>,
    /// The nightly tournament that this is a copy of.
    series: Option<i64>,
    /// If owners enter their bots: how many each.
    bots_per_owner: Option<i32>,
    deadline: Option<DateTime<Utc>>,
    takes_entries: bool,
    is_private: bool,
    /// Until the end, only the organizer sees its seed, openings and games.
    is_secret: bool,
    /// Why it did not start when it was last due.
    hitch: Option<String>,
    /// It is a new version's games on the ladder.
    is_placement: bool,
}

#[derive(ToSchema)]
pub struct TournamentForm {
    /// The tournament file, in TOML.
    #[schema(inline)]
    tournament: File,
}

/// One bot's losses by one kind of fault.
#[derive(ToSchema)]
pub struct Faults {
    name: String,
    entrant: usize,
    ending: Ending,
    games: u32,
    /// The number of the first of them.
    first_game: u32,
    /// What the bot did there.
    reason: String,
}

#[derive(Serialize, ToSchema)]
pub struct RatingTable {
    id: i64,
    #[schema(value_type = Conditions)]
    conditions: arena_tournaments::Conditions,
    meter_version: i32,
    rated_games: i64,
    /// The house's versions whose ratings are given. If there are any, group 0 is on the fixed scale. Any other
    /// group has a mean of 1500.
    pinned: Vec<String>,
    /// Whether a league of the house bots holds under these conditions. If not, house/random alone is pinned, at 0.
    has_league: bool,
    #[serde(flatten)]
    standings: Standings,
}
