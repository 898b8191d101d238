//! Reading tournaments and their tables.

use std::time::Duration;

use arena_referee::Span;
use arena_tournaments::{Conditions, Faults, Standings, Tally};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;

use crate::schema::{entrants, named_versions, pools, tournaments, users};
use crate::totals::Scope;
use crate::{Error, Refusal, Result, Store, Version, faults};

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
    pub conditions: Conditions,
    pub meter_version: i32,
    pub seed: u64,
    pub games_per_pair: i32,
    pub pace: Option<Span>,
    pub game_count: i32,
    pub played: i32,
    pub created_at: DateTime<Utc>,
    pub finished_at: Option<DateTime<Utc>>,
    /// It is a new version's first games, against the house.
    pub is_placement: bool,
    /// What was odd about the file.
    #[serde(skip)]
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Entrant {
    pub name: String,
    pub bot: Version,
}

/// A tournament's standings as of one moment.
#[derive(Clone, Debug)]
pub struct Scoreboard {
    pub tournament: Tournament,
    pub entrants: Vec<Entrant>,
    pub tally: Tally,
    pub standings: Standings,
    pub faults: Vec<Faults>,
}

impl Scoreboard {
    pub fn cross_table(&self) -> Option<Vec<Vec<[u64; 3]>>> {
        self.standings.readable_cross_table(&self.tally)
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
    #[diesel(select_expression = pools::conditions)]
    conditions: serde_json::Value,
    #[diesel(select_expression = pools::meter_version)]
    meter_version: i32,
    seed: i64,
    games_per_pair: i32,
    pace_micros: Option<i64>,
    warnings: Vec<String>,
    game_count: i32,
    played: i32,
    created_at: DateTime<Utc>,
    finished_at: Option<DateTime<Utc>>,
    is_placement: bool,
}

impl Row {
    fn read(self) -> Result<Tournament> {
        Ok(Tournament {
            id: self.id,
            name: self.name,
            organizer: self.organizer,
            organizer_id: self.organizer_id,
            pool_id: self.pool_id,
            conditions: serde_json::from_value(self.conditions).map_err(Error::internal)?,
            meter_version: self.meter_version,
            seed: self.seed.cast_unsigned(),
            games_per_pair: self.games_per_pair,
            pace: self.pace_micros.map(|micros| Span(Duration::from_micros(micros as u64))),
            game_count: self.game_count,
            played: self.played,
            created_at: self.created_at,
            finished_at: self.finished_at,
            is_placement: self.is_placement,
            warnings: self.warnings,
        })
    }
}

/// Which tournaments to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct TournamentFilter<'a> {
    /// Only those with a lower id.
    pub before: Option<i64>,
    pub only_running: bool,
    /// Only those that one of these versions entered. Placements are in no other list.
    pub entered_by: Option<&'a [Version]>,
}

impl Store {
    /// Latest first.
    pub async fn tournaments(&self, filter: TournamentFilter<'_>, limit: i64) -> Result<Vec<Tournament>> {
        let mut query = with_details().select(Row::as_select()).into_boxed();
        if let Some(before) = filter.before {
            query = query.filter(tournaments::id.lt(before));
        }
        if filter.only_running {
            query = query.filter(tournaments::finished_at.is_null());
        }
        if let Some(versions) = filter.entered_by {
            let ids: Vec<_> = versions.iter().map(|version| version.id).collect();
            let entered =
                entrants::table.filter(entrants::version_id.eq_any(ids)).select(entrants::tournament_id);
            query = query.filter(tournaments::id.eq_any(entered));
        } else {
            query = query.filter(tournaments::is_placement.eq(false));
        }
        let rows =
            query.order(tournaments::id.desc()).limit(limit).load(&mut self.connection().await?).await?;
        rows.into_iter().map(Row::read).collect()
    }

    pub async fn tournament(&self, id: i64) -> Result<Tournament> {
        find(&mut *self.connection().await?, id).await
    }

    /// In the order of the file.
    pub async fn entrants(&self, tournament_id: i64) -> Result<Vec<Entrant>> {
        let query = entrants::table
            .inner_join(named_versions::table)
            .filter(entrants::tournament_id.eq(tournament_id));
        let query = query.order(entrants::position).select((entrants::name, Version::as_select()));
        let rows = query.load(&mut self.connection().await?).await?;
        Ok(rows.into_iter().map(|(name, bot)| Entrant { name, bot }).collect())
    }

    pub async fn scoreboard(&self, id: i64) -> Result<Scoreboard> {
        let entrants = self.entrants(id).await?;
        if entrants.is_empty() {
            return Err(Refusal::NoSuchTournament { id }.into());
        }
        let read_together = async |connection: &mut AsyncPgConnection| {
            let (tournament, tally) =
                (find(connection, id).await?, Scope::Tournament(id).tally(connection).await?);
            Ok::<_, Error>((tournament, tally, faults::of(connection, id, &entrants).await?))
        };
        let (tournament, tally, faults) = self
            .connection()
            .await?
            .build_transaction()
            .repeatable_read()
            .read_only()
            .run(read_together)
            .await?;
        let fit = move || {
            let names: Vec<_> = entrants.iter().map(|entrant| entrant.name.clone()).collect();
            let standings = Standings::new(&names, &tally).with_warnings(&tournament.warnings);
            Scoreboard { tournament, entrants, tally, standings, faults }
        };
        tokio::task::spawn_blocking(fit).await.map_err(Error::internal)
    }
}

#[diesel::dsl::auto_type(no_type_alias)]
fn with_details() -> _ {
    tournaments::table.inner_join(users::table).inner_join(pools::table)
}

async fn find(connection: &mut AsyncPgConnection, id: i64) -> Result<Tournament> {
    let row = with_details()
        .filter(tournaments::id.eq(id))
        .select(Row::as_select())
        .first(connection)
        .await
        .optional()?;
    row.ok_or(Refusal::NoSuchTournament { id })?.read()
}
