//! The Elo tables: one for each pool, which is all the games played under the same conditions.

use std::collections::BTreeSet;

use arena_rules::Game;
use arena_tournaments::{Conditions, Standings, Tally};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use crate::bots::versions_by_id;
use crate::schema::pools;
use crate::totals::Scope;
use crate::{Error, Result, Store};

/// Its fields in JSON are a public contract.
#[derive(Clone, Debug, Serialize)]
pub struct RatingTable {
    pub id: i64,
    pub conditions: Conditions,
    pub meter_version: i32,
    pub rated_games: i64,
    /// Named `OWNER/NAME@VERSION`; by group, then by rating.
    #[serde(flatten)]
    pub standings: Standings,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = pools)]
struct Pool {
    id: i64,
    conditions: serde_json::Value,
    meter_version: i32,
    rated_games: i64,
    fit: Option<serde_json::Value>,
    fitted_games: i64,
}

impl Store {
    /// The tables of one game or of all, the most played first.
    pub async fn rating_tables(&self, game: Option<Game>) -> Result<Vec<RatingTable>> {
        let mut query = pools::table.filter(pools::rated_games.gt(0)).select(Pool::as_select()).into_boxed();
        if let Some(game) = game {
            query = query.filter(pools::conditions.retrieve_as_text("game").eq(game.name()));
        }
        let pools =
            query.order((pools::rated_games.desc(), pools::id)).load(&mut self.connection().await?).await?;
        let mut tables = Vec::new();
        for pool in pools {
            let stored: Option<Standings> = pool.fit.and_then(|fit| serde_json::from_value(fit).ok());
            let standings = match stored {
                Some(standings) if pool.fitted_games == pool.rated_games => standings,
                None => self.refit(pool.id).await?,
                // While one reader fits, the crowd gets the table of a moment ago.
                Some(stale) => match self.fitting.try_lock() {
                    Ok(_turn) => self.refit(pool.id).await?,
                    Err(_) => stale,
                },
            };
            let conditions = serde_json::from_value(pool.conditions).map_err(Error::internal)?;
            let rated_games = standings.results_by_color.iter().sum::<u64>() as i64;
            tables.push(RatingTable {
                id: pool.id,
                conditions,
                meter_version: pool.meter_version,
                rated_games,
                standings,
            });
        }
        Ok(tables)
    }

    pub(crate) async fn refit(&self, pool_id: i64) -> Result<Standings> {
        let mut connection = self.connection().await?;
        let as_found =
            pools::table.find(pool_id).select(pools::fitted_games).first::<i64>(&mut connection).await?;
        let by_id = Scope::Pool(pool_id).tally(&mut connection).await?;
        let rated_games = by_id.values().flat_map(|totals| totals.all).sum::<u64>() as i64;
        let ids: BTreeSet<_> = by_id.keys().flatten().map(|&id| id as i64).collect();
        let versions = versions_by_id(&mut connection, ids.into_iter().collect()).await?;
        drop(connection);
        let fit = move || {
            let names: Vec<_> = versions.iter().map(|version| version.reference().to_string()).collect();
            let place = |id: usize| versions.partition_point(|version| version.id < id as i64);
            let tally: Tally = by_id.into_iter().map(|(pair, totals)| (pair.map(place), totals)).collect();
            let mut table = Standings::new(&names, &tally);
            table.standings.sort_by(|a, b| a.group.cmp(&b.group).then(b.elo.total_cmp(&a.elo)));
            table
        };
        let standings = tokio::task::spawn_blocking(fit).await.map_err(Error::internal)?;
        let fit = pools::fit.eq(serde_json::to_value(&standings).map_err(Error::internal)?);
        // Unless another reader, or a bot's new name, has come between.
        diesel::update(pools::table.find(pool_id).filter(pools::fitted_games.eq(as_found)))
            .set((fit, pools::fitted_games.eq(rated_games)))
            .execute(&mut self.connection().await?)
            .await?;
        Ok(standings)
    }
}
