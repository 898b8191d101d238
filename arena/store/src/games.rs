//! Reading games, whether queued, in play or finished.

use arena_referee::Verdict;
use arena_tournaments::{Conditions, Transcript};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::packing::Packed;
use crate::schema::{games, named_games, queue};
use crate::{Error, Result, Store, Version};

#[derive(Clone, Debug)]
pub struct StoredGame {
    pub id: i64,
    pub tournament_id: i64,
    pub tournament_name: String,
    pub number: u32,
    pub conditions: Conditions,
    /// Black's and White's positions among the entrants.
    pub entrants: [usize; 2],
    pub names: [String; 2],
    /// With the bots' logs, which are not for everyone.
    pub transcript: Transcript,
    /// A worker has published moves of it, and has not finished it.
    pub in_play: bool,
    pub verdict: Option<Verdict>,
    pub reason: Option<String>,
    pub finished_at: Option<DateTime<Utc>>,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = named_games)]
struct Row {
    id: i64,
    tournament_id: i64,
    tournament_name: String,
    number: i32,
    conditions: serde_json::Value,
    black: i32,
    white: i32,
    black_name: String,
    white_name: String,
    opening: i16,
    moves: Vec<u8>,
    micros: Vec<u8>,
    notes: Vec<u8>,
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
        Ok(StoredGame {
            id: self.id,
            tournament_id: self.tournament_id,
            tournament_name: self.tournament_name,
            number: self.number as u32,
            conditions: serde_json::from_value(self.conditions).map_err(Error::internal)?,
            entrants: [self.black as usize, self.white as usize],
            names: [self.black_name, self.white_name],
            transcript: Packed {
                opening: self.opening,
                moves: self.moves,
                micros: self.micros,
                notes: self.notes,
            }
            .transcript(),
            in_play: self.on_show,
            verdict: verdict.transpose()?,
            reason: self.reason,
            finished_at: self.finished_at,
        })
    }
}

/// Which finished games to list.
#[derive(Clone, Copy, Debug, Default)]
pub struct GameFilter<'a> {
    /// Only those with a lower id.
    pub before: Option<i64>,
    pub tournament: Option<i64>,
    /// Only those between the entrants at these positions.
    pub pair: Option<[i32; 2]>,
    /// Only those that one of these versions played.
    pub played_by: Option<&'a [Version]>,
}

impl Store {
    pub async fn game(&self, id: i64) -> Result<StoredGame> {
        let found = load(&mut *self.connection().await?, vec![id]).await?.pop();
        found.ok_or_else(|| Error::NotFound(format!("there is no game {id}")))
    }

    /// Last scheduled first.
    pub async fn finished_games(&self, filter: GameFilter<'_>, limit: i64) -> Result<Vec<StoredGame>> {
        let mut query = games::table
            .select(games::id)
            .filter(games::id.lt(filter.before.unwrap_or(i64::MAX)))
            .into_boxed();
        query = match filter.tournament {
            // The same order as by id, which the tournament's own index can give.
            Some(id) => query.filter(games::tournament_id.eq(id)).order(games::number.desc()),
            None => query.order(games::id.desc()),
        };
        if let Some(pair) = filter.pair {
            query = query.filter(games::black.eq_any(pair).and(games::white.eq_any(pair)));
        }
        if let Some(versions) = filter.played_by {
            let ids: Vec<_> = versions.iter().map(|version| version.id).collect();
            query = query
                .filter(games::black_version_id.eq_any(ids.clone()).or(games::white_version_id.eq_any(ids)));
        }
        let mut connection = self.connection().await?;
        let ids = query.limit(limit).load(&mut connection).await?;
        Ok(load(&mut connection, ids).await?.into_iter().rev().collect())
    }

    /// A tournament's finished games in schedule order, from the one after number `after`.
    pub async fn tournament_games(
        &self,
        tournament_id: i64,
        after: i32,
        limit: i64,
    ) -> Result<Vec<StoredGame>> {
        let query =
            games::table.filter(games::tournament_id.eq(tournament_id)).filter(games::number.gt(after));
        let mut connection = self.connection().await?;
        let ids = query.order(games::number).limit(limit).select(games::id).load(&mut connection).await?;
        load(&mut connection, ids).await
    }

    /// The games whose moves are being published, in one tournament or in all.
    pub async fn games_in_play(&self, tournament_id: Option<i64>, limit: i64) -> Result<Vec<StoredGame>> {
        let mut query = queue::table.filter(queue::on_show).select(queue::id).into_boxed();
        if let Some(id) = tournament_id {
            query = query.filter(queue::tournament_id.eq(id));
        }
        let mut connection = self.connection().await?;
        let ids = query.order(queue::id).limit(limit).load(&mut connection).await?;
        load(&mut connection, ids).await
    }
}

/// In the order of their ids.
async fn load(connection: &mut AsyncPgConnection, ids: Vec<i64>) -> Result<Vec<StoredGame>> {
    let query = named_games::table.filter(named_games::id.eq_any(ids)).order(named_games::id);
    query.select(Row::as_select()).load(connection).await?.into_iter().map(Row::read).collect()
}
