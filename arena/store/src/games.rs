//! Reading games, whether queued, in play or finished.

use std::collections::HashMap;

use arena_referee::Verdict;
use arena_rules::Variant;
use arena_tournaments::{Conditions, Transcript};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::BigInt;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::archive::Search;
use crate::packing::Packed;
use crate::schema::{games, named_games, queue, tournaments};
use crate::tournaments::access;
use crate::{Access, Error, Refusal, Result, Store, TableGame, User, Version};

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
    Table(TableGame),
}

#[derive(Clone, Debug)]
pub struct TournamentGame {
    pub tournament_id: i64,
    pub tournament_name: String,
    pub conditions: Conditions,
    /// Black's and White's positions among the entrants.
    pub entrants: [usize; 2],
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
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = named_games)]
struct Row {
    id: i64,
    tournament_id: Option<i64>,
    tournament_name: Option<String>,
    number: i32,
    conditions: serde_json::Value,
    black: Option<i32>,
    white: Option<i32>,
    black_name: String,
    white_name: String,
    opening: i16,
    moves: Vec<u8>,
    micros: Vec<u8>,
    reports: Vec<u8>,
    on_show: bool,
    result: Option<String>,
    ending: Option<String>,
    reason: Option<String>,
    finished_at: Option<DateTime<Utc>>,
}

impl Row {
    fn read(self) -> Result<StoredGame> {
        let verdict = self.result.zip(self.ending).map(|(result, ending)| {
            Ok::<_, Error>(Verdict {
                result: result.parse().map_err(Error::internal)?,
                ending: ending.parse().map_err(Error::internal)?,
            })
        });
        let transcript =
            Packed { opening: self.opening, moves: self.moves, micros: self.micros, reports: self.reports }
                .transcript();
        // The queue has the seats, and `games` the colours.
        let sides = [(self.black, self.black_name), (self.white, self.white_name)];
        let [(black, black_name), (white, white_name)] =
            if verdict.is_some() { sides } else { transcript.by_color(sides) };
        let venue = match self.tournament_id.zip(self.tournament_name).zip(black.zip(white)) {
            Some(((tournament_id, tournament_name), (black, white))) => Venue::Tournament(TournamentGame {
                tournament_id,
                tournament_name,
                conditions: serde_json::from_value(self.conditions).map_err(Error::internal)?,
                entrants: [black as usize, white as usize],
            }),
            None => Venue::Table(serde_json::from_value(self.conditions).map_err(Error::internal)?),
        };
        Ok(StoredGame {
            id: self.id,
            number: self.number as u32,
            venue,
            names: [black_name, white_name],
            transcript,
            in_play: self.on_show,
            verdict: verdict.transpose()?,
            reason: self.reason,
            finished_at: self.finished_at,
        })
    }
}

/// Whose latest games to list. [`Store::search_games`] finds others.
#[derive(Clone, Copy, Debug)]
pub enum GameFilter<'a> {
    /// Those of a tournament, or only of the entrants at these two positions in it.
    Tournament {
        access: Access,
        pair: Option<[i32; 2]>,
    },
    /// Versions of one bot.
    PlayedBy(&'a [Version]),
    Person(&'a User),
}

#[derive(QueryableByName)]
#[diesel(table_name = games)]
pub(crate) struct Id {
    pub id: i64,
}

impl Store {
    /// For a reader whom [`Store::check_game`] has passed.
    pub async fn game(&self, id: i64) -> Result<StoredGame> {
        let found = load(&mut *self.connection().await?, vec![id]).await?.pop();
        Ok(found.ok_or(Refusal::NoSuchGame { id })?)
    }

    /// From the one after the game `before`: a tournament's by their numbers, and others latest first.
    pub async fn finished_games(
        &self,
        filter: GameFilter<'_>,
        before: Option<i64>,
        limit: i64,
    ) -> Result<Vec<StoredGame>> {
        let search = match filter {
            GameFilter::Tournament { access, pair } => {
                self.check_games(access).await?;
                let (connection, before) = (&mut *self.connection().await?, before.unwrap_or(i64::MAX));
                let ids = latest_in_tournament(connection, access.id(), pair, before, limit).await?;
                return load(connection, ids).await;
            }
            GameFilter::PlayedBy([version]) => {
                let (connection, before) = (&mut *self.connection().await?, before.unwrap_or(i64::MAX));
                let ids = latest_of_version(connection, version.id, before, limit).await?;
                return load(connection, ids).await;
            }
            GameFilter::PlayedBy(versions) => Search { bot: versions.first().cloned(), ..Search::default() },
            GameFilter::Person(user) => Search { person: Some(user.clone()), ..Search::default() },
        };
        self.search_games(&search, before, limit).await
    }

    /// A tournament's finished games in schedule order, from the one after number `after`.
    pub async fn tournament_games(&self, access: Access, after: i32, limit: i64) -> Result<Vec<StoredGame>> {
        self.check_games(access).await?;
        let query = games::table.filter(games::tournament_id.eq(access.id())).filter(games::number.gt(after));
        let mut connection = self.connection().await?;
        let ids = query.order(games::number).limit(limit).select(games::id).load(&mut connection).await?;
        load(&mut connection, ids).await
    }

    /// The games whose moves are being published, in one tournament or in all whose games are listed.
    pub async fn games_in_play(&self, tournament: Option<Access>, limit: i64) -> Result<Vec<StoredGame>> {
        let mut query =
            queue::table.filter(queue::on_show.and(queue::record.is_null())).select(queue::id).into_boxed();
        // As a sum, so that the planner follows the index of the few on show, and not that of a whole tournament.
        let its_tournament = queue::tournament_id + 0;
        if let Some(access) = tournament {
            self.check_games(access).await?;
            query = query.filter(its_tournament.eq(access.id()));
        } else {
            let open = tournaments::table.filter(tournaments::finished_at.is_null());
            let open = open.filter(tournaments::is_secret.eq(false)).filter(access::is_visible_to(None));
            query = query.filter(its_tournament.eq_any(open.select(tournaments::id)));
        }
        let mut connection = self.connection().await?;
        let ids = query.order(queue::id).limit(limit).load(&mut connection).await?;
        load(&mut connection, ids).await
    }
}

async fn latest_in_tournament(
    connection: &mut AsyncPgConnection,
    id: i64,
    pair: Option<[i32; 2]>,
    before: i64,
    limit: i64,
) -> Result<Vec<i64>> {
    let own = games::table.filter(games::tournament_id.eq(id));
    // By the id alone, since a planner that has not heard of the tournament would rather walk its games.
    let named = games::table.find(before).select((games::tournament_id, games::number));
    let named: Option<(Option<i64>, i32)> = named.get_result(connection).await.optional()?;
    let boundary = named.filter(|&(its, _)| its == Some(id)).map_or(i32::MAX, |(_, number)| number);
    let mut query = own.filter(games::number.lt(boundary)).into_boxed();
    if let Some(pair) = pair {
        query = query.filter(games::black.eq_any(pair).and(games::white.eq_any(pair)));
    }
    Ok(query.order(games::number.desc()).limit(limit).select(games::id).load(connection).await?)
}

async fn latest_of_version(
    connection: &mut AsyncPgConnection,
    id: i64,
    before: i64,
    limit: i64,
) -> Result<Vec<i64>> {
    // As a range, and ordered as the index is, so that the planner cannot choose to walk all games by id.
    let [black, white] = ["black_version_id", "white_version_id"].map(|column| {
        format!(
            "(SELECT id FROM games WHERE is_listed AND {column} >= $1 AND ({column}, id) < ($1, $2)
              ORDER BY {column} DESC, id DESC LIMIT $3)"
        )
    });
    let query =
        diesel::sql_query(format!("{black} UNION {white} ORDER BY id DESC LIMIT $3")).bind::<BigInt, _>(id);
    let rows: Vec<Id> = query.bind::<BigInt, _>(before).bind::<BigInt, _>(limit).load(connection).await?;
    Ok(rows.into_iter().map(|row| row.id).collect())
}

/// In the order of `ids`.
pub(crate) async fn load(connection: &mut AsyncPgConnection, ids: Vec<i64>) -> Result<Vec<StoredGame>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let places: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
    let query = named_games::table.filter(named_games::id.eq_any(ids)).select(Row::as_select());
    let mut rows: Vec<Row> = query.load(connection).await?;
    rows.sort_by_key(|row| places.get(&row.id).copied());
    rows.into_iter().map(Row::read).collect()
}
