//! Reading games by their ids.

use std::collections::HashMap;

use arena_referee::Verdict;
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::packing::Packed;
use crate::schema::named_games;
use crate::{Error, Result, Store, StoreRefusal, StoredGame, TournamentGame, Venue};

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

impl Store {
    /// For a reader whom [`Store::check_game`] has passed.
    pub async fn game(&self, id: i64) -> Result<StoredGame> {
        let found = load_games(&mut *self.connection().await?, vec![id]).await?.pop();
        Ok(found.ok_or(StoreRefusal::NoSuchGame { id })?)
    }
}

/// In the order of `ids`.
pub(super) async fn load_games(connection: &mut AsyncPgConnection, ids: Vec<i64>) -> Result<Vec<StoredGame>> {
    if ids.is_empty() {
        return Ok(Vec::new());
    }
    let places: HashMap<_, _> = ids.iter().copied().zip(0..).collect();
    let query = named_games::table.filter(named_games::id.eq_any(ids)).select(Row::as_select());
    let mut rows: Vec<Row> = query.load(connection).await?;
    rows.sort_by_key(|row| places.get(&row.id).copied());
    rows.into_iter().map(Row::read).collect()
}
