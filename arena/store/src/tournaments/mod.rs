//! Tournaments on a server, from submission to the final table. This file reads their rows.

pub(crate) mod access;
mod amending;
mod control;
pub(crate) mod course;
mod entries;
pub(crate) mod faults;
mod fits;
mod invitations;
pub(crate) mod ladder;
mod life;
mod meters;
mod nights;
pub(crate) mod openings;
mod roster;
mod scoreboard;
mod settled;
mod setup;
mod start;
mod submission;

use std::time::Duration;

use arena_referee::Span;
use arena_tournaments::{Conditions, Format};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;

pub use access::Access;
pub use arena_tournaments::lifecycle::Status;
pub use control::Control;
pub use entries::{Entered, Entry};
pub use invitations::{Invitation, RosterPlace};
pub use roster::RosterLine;
pub use scoreboard::{Entrant, Scoreboard};
pub use settled::Settled;
pub use submission::{Request, Submitted};

use crate::schema::{entrants, pools, tournaments, users};
use crate::{Error, Refusal, Result, Role, Store, User, Version};

/// Its fields in JSON are a public contract.
#[derive(Clone, Debug, Serialize)]
pub struct Tournament {
    pub id: i64,
    pub name: String,
    pub organizer: String,
    #[serde(skip)]
    pub organizer_id: i64,
    #[serde(skip)]
    pub pool_id: i64,
    pub status: Status,
    pub format: Format,
    pub conditions: Conditions,
    pub meter_version: i32,
    #[serde(skip)]
    pub seed: u64,
    /// `None` while it is a secret from this reader.
    #[serde(rename = "seed")]
    pub shown_seed: Option<u64>,
    #[serde(skip)]
    is_read_by_manager: bool,
    pub games_per_pair: i32,
    pub pace: Option<Span>,
    /// The latest that is paired, from 1.
    pub round: i32,
    /// As expected now: tie-breaks and the ladder add to it, and an SPRT's decision cuts it short.
    pub game_count: i32,
    pub played: i32,
    #[serde(skip)]
    pub(crate) queued: i32,
    /// At the speed of late, while it runs.
    pub seconds_left: Option<u64>,
    pub created_at: DateTime<Utc>,
    pub starts_at: Option<DateTime<Utc>>,
    pub started_at: Option<DateTime<Utc>>,
    /// Also when it was cancelled.
    pub finished_at: Option<DateTime<Utc>>,
    /// The time of day at which it starts a copy of itself.
    pub nightly: Option<String>,
    /// The nightly tournament that this is a copy of.
    pub series: Option<i64>,
    /// If owners enter their bots: how many each.
    pub bots_per_owner: Option<i32>,
    pub deadline: Option<DateTime<Utc>>,
    pub takes_entries: bool,
    pub is_private: bool,
    pub is_secret: bool,
    /// Why it did not start when it was last due.
    pub hitch: Option<String>,
    /// It is a new version's games on the ladder.
    pub is_placement: bool,
    /// What was odd about the file.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

impl Tournament {
    /// It has neither started nor been cancelled.
    pub fn is_early(&self) -> bool {
        self.started_at.is_none() && self.finished_at.is_none()
    }

    /// Whether the reader that it was read for may see its openings and games.
    pub fn shows_games(&self) -> bool {
        self.is_read_by_manager || self.life().shows_games()
    }

    /// When entries close and versions freeze, unless the organizer starts it sooner. One that could not start at
    /// its time, and has no deadline, goes on taking entries.
    pub fn closes_at(&self) -> Option<DateTime<Utc>> {
        let is_fixed = self.bots_per_owner.is_some() && self.nightly.is_none() && self.hitch.is_none();
        self.deadline.or(self.starts_at.filter(|_| is_fixed))
    }

    /// A placement bears its bot's owner's name, but gives them no right over other bots.
    pub(crate) fn is_run_by(&self, user: &User) -> bool {
        user.id == self.organizer_id && user.role >= Role::Organizer && !self.is_placement
    }

    /// Whether its games are in the site's lists.
    pub(crate) fn lists_games(&self) -> bool {
        !self.is_private && !self.is_secret
    }

    /// The tournament that holds its entries, members and roster.
    fn home_id(&self) -> i64 {
        self.series.unwrap_or(self.id)
    }
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = tournaments)]
struct Row {
    id: i64,
    name: String,
    #[diesel(select_expression = users::name)]
    organizer: String,
    organizer_id: i64,
    pool_id: i64,
    status: String,
    format: serde_json::Value,
    #[diesel(select_expression = pools::conditions)]
    conditions: serde_json::Value,
    #[diesel(select_expression = pools::meter_version)]
    meter_version: i32,
    seed: i64,
    games_per_pair: i32,
    pace_micros: Option<i64>,
    warnings: Vec<String>,
    round: i32,
    game_count: i32,
    played: i32,
    queued: i32,
    recent_games: f64,
    recent_seconds: f64,
    created_at: DateTime<Utc>,
    starts_at: Option<DateTime<Utc>>,
    started_at: Option<DateTime<Utc>>,
    finished_at: Option<DateTime<Utc>>,
    nightly: Option<String>,
    series_id: Option<i64>,
    bots_per_owner: Option<i32>,
    deadline: Option<DateTime<Utc>>,
    is_private: bool,
    is_secret: bool,
    hitch: Option<String>,
    is_placement: bool,
}

impl Row {
    fn read(self, is_manager: bool) -> Result<Tournament> {
        let status = serde_json::from_value(self.status.into()).map_err(Error::internal)?;
        let seed = self.seed.cast_unsigned();
        let seconds_left = f64::from(self.game_count - self.played) * self.recent_seconds / self.recent_games;
        let mut tournament = Tournament {
            id: self.id,
            name: self.name,
            organizer: self.organizer,
            organizer_id: self.organizer_id,
            pool_id: self.pool_id,
            status,
            format: serde_json::from_value(self.format).map_err(Error::internal)?,
            conditions: serde_json::from_value(self.conditions).map_err(Error::internal)?,
            meter_version: self.meter_version,
            seed,
            shown_seed: None,
            is_read_by_manager: is_manager,
            games_per_pair: self.games_per_pair,
            pace: self.pace_micros.map(|micros| Span(Duration::from_micros(micros as u64))),
            round: self.round,
            game_count: self.game_count,
            played: self.played,
            queued: self.queued,
            seconds_left: (status == Status::Running && self.recent_games > 0.0)
                .then(|| seconds_left.ceil() as u64),
            created_at: self.created_at,
            starts_at: self.starts_at,
            started_at: self.started_at,
            finished_at: self.finished_at,
            nightly: self.nightly,
            series: self.series_id,
            bots_per_owner: self.bots_per_owner,
            deadline: self.deadline,
            takes_entries: false,
            is_private: self.is_private,
            is_secret: self.is_secret,
            hitch: self.hitch,
            is_placement: self.is_placement,
            warnings: self.warnings,
        };
        tournament.shown_seed = (is_manager || tournament.life().shows_seed()).then_some(seed);
        tournament.takes_entries = tournament.bots_per_owner.is_some()
            && tournament.is_early()
            && tournament.closes_at().is_none_or(|at| at > Utc::now());
        Ok(tournament)
    }
}

/// Which tournaments to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct TournamentFilter<'a> {
    /// Private tournaments are listed only for those who may see them.
    pub reader: Option<&'a User>,
    /// Only those with a lower id.
    pub before: Option<i64>,
    pub status: Option<Status>,
    pub organizer_id: Option<i64>,
    /// Only the copies of this nightly tournament.
    pub series: Option<i64>,
    /// Only those that one of these versions entered. Placements are in no other list.
    pub entered_by: Option<&'a [Version]>,
}

impl Store {
    /// Latest first.
    pub async fn tournaments(&self, filter: TournamentFilter<'_>, limit: i64) -> Result<Vec<Tournament>> {
        let mut query = with_details().select(Row::as_select()).into_boxed();
        query = query.filter(access::is_visible_to(filter.reader));
        if let Some(before) = filter.before {
            query = query.filter(tournaments::id.lt(before));
        }
        if let Some(status) = filter.status {
            query = query.filter(tournaments::status.eq(status.name()));
        }
        if let Some(id) = filter.organizer_id {
            query = query.filter(tournaments::organizer_id.eq(id));
        }
        if let Some(id) = filter.series {
            query = query.filter(tournaments::series_id.eq(id));
        }
        if let Some(versions) = filter.entered_by {
            let ids: Vec<_> = versions.iter().map(|version| version.id).collect();
            let entered = entrants::table.filter(entrants::version_id.eq_any(ids));
            // Being chosen as an opponent on the ladder is not entering.
            let entered = entered.filter(entrants::position.eq(0).or(tournaments::is_placement.eq(false)));
            query = query
                .filter(diesel::dsl::exists(entered.filter(entrants::tournament_id.eq(tournaments::id))));
        } else {
            query = query.filter(tournaments::is_placement.eq(false));
        }
        let rows: Vec<Row> =
            query.order(tournaments::id.desc()).limit(limit).load(&mut self.connection().await?).await?;
        let read = |row: Row| {
            let is_manager = access::manages(filter.reader, (row.organizer_id, row.is_placement));
            row.read(is_manager)
        };
        rows.into_iter().map(read).collect()
    }

    pub async fn tournament(&self, access: Access) -> Result<Tournament> {
        find(&mut *self.connection().await?, access).await
    }
}

#[diesel::dsl::auto_type(no_type_alias)]
fn with_details() -> _ {
    tournaments::table.inner_join(users::table).inner_join(pools::table)
}

pub(crate) async fn find(connection: &mut AsyncPgConnection, access: Access) -> Result<Tournament> {
    let id = access.id();
    let row = with_details().filter(tournaments::id.eq(id)).select(Row::as_select()).first(connection).await;
    row.optional()?.ok_or(Refusal::NoSuchTournament { id })?.read(access.is_manager())
}

/// Whatever changes a tournament, its entries or its games takes this lock first, until its transaction ends.
pub(crate) async fn lock(connection: &mut AsyncPgConnection, id: i64) -> Result<Tournament> {
    tournaments::table.find(id).select(tournaments::id).for_no_key_update().execute(connection).await?;
    find(connection, Access::full(id)).await
}
