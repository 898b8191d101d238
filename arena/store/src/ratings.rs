//! The Elo tables: one for each pool, which is all the games played under the same conditions.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use arena_ratings::{Anchor, MEAN_ELO};
use arena_rules::Game;
use arena_tournaments::{Conditions, Standing, Standings, house};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::{Deserialize, Serialize};

use crate::bots::versions_by_id;
use crate::schema::pools;
use crate::totals::Scope;
use crate::{Error, Refusal, Result, Store, Version, names};

/// A fit takes time by the cube of their number.
const MOST_VERSIONS: usize = 1500;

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

/// The column `pools.fit`.
#[derive(Serialize, Deserialize)]
pub(crate) struct PoolFit {
    /// For each row's `entrant`.
    version_ids: Vec<i64>,
    table: Standings,
    /// With those of versions that have left the table.
    rated_games: i64,
}

impl PoolFit {
    /// Each with its version's id.
    pub fn rows(&self) -> impl Iterator<Item = (i64, &Standing)> {
        self.table.standings.iter().map(|row| (self.version_ids[row.entrant], row))
    }

    pub fn row(&self, version_id: i64) -> Option<&Standing> {
        self.rows().find(|&(id, _)| id == version_id).map(|(_, row)| row)
    }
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

impl Pool {
    /// With whether it has every game.
    fn take_fit(&mut self) -> Option<(PoolFit, bool)> {
        Some((serde_json::from_value(self.fit.take()?).ok()?, self.fitted_games == self.rated_games))
    }

    fn table(self, fit: PoolFit) -> Result<RatingTable> {
        Ok(RatingTable {
            id: self.id,
            conditions: serde_json::from_value(self.conditions).map_err(Error::internal)?,
            meter_version: self.meter_version,
            rated_games: fit.rated_games,
            standings: fit.table,
        })
    }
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
            tables.push(self.recent_table(pool).await?);
        }
        Ok(tables)
    }

    /// One table. With an anchor, `OWNER/NAME[@VERSION]`, that is rated 1500 and the intervals are relative to it.
    pub async fn rating_table(&self, id: i64, anchor: Option<&str>) -> Result<RatingTable> {
        let pool = self.pool(id).await?;
        if anchor.is_none() {
            return self.recent_table(pool).await;
        }
        // Such a fit is not stored, so they take turns.
        let _turn = self.fitting.lock().await;
        pool.table(self.fit(id, anchor).await?)
    }

    /// With every game that was stored before the call.
    pub(crate) async fn current_fit(&self, pool_id: i64) -> Result<PoolFit> {
        let mut pool = self.pool(pool_id).await?;
        match pool.take_fit() {
            Some((fit, true)) => Ok(fit),
            _ => self.refit(&pool).await,
        }
    }

    async fn pool(&self, id: i64) -> Result<Pool> {
        let found =
            pools::table.find(id).select(Pool::as_select()).first(&mut self.connection().await?).await;
        Ok(found.optional()?.ok_or(Refusal::NoSuchRatingTable { id })?)
    }

    async fn recent_table(&self, mut pool: Pool) -> Result<RatingTable> {
        let fit = match pool.take_fit() {
            Some((fit, true)) => fit,
            None => self.refit(&pool).await?,
            // While one reader fits, the crowd gets the table of a moment ago.
            Some((stale, false)) => match self.fitting.try_lock() {
                Ok(_turn) => self.refit(&pool).await?,
                Err(_) => stale,
            },
        };
        pool.table(fit)
    }

    async fn refit(&self, pool: &Pool) -> Result<PoolFit> {
        let fit = self.fit(pool.id, None).await?;
        let stored = pools::fit.eq(serde_json::to_value(&fit).map_err(Error::internal)?);
        // Unless another reader, or a bot's new name, has come between.
        diesel::update(pools::table.find(pool.id).filter(pools::fitted_games.eq(pool.fitted_games)))
            .set((stored, pools::fitted_games.eq(fit.rated_games)))
            .execute(&mut self.connection().await?)
            .await?;
        Ok(fit)
    }

    async fn fit(&self, pool_id: i64, anchor: Option<&str>) -> Result<PoolFit> {
        let mut connection = self.connection().await?;
        let by_id = Scope::Pool(pool_id).tally(&mut connection).await?;
        let ids: BTreeSet<_> = by_id.keys().flatten().map(|&id| id as i64).collect();
        let versions =
            most_current(versions_by_id(&mut connection, ids.into_iter().collect()).await?, MOST_VERSIONS);
        drop(connection);
        let anchor = anchor.map(|name| find_anchor(&versions, name)).transpose()?;
        let fit = move || {
            let names: Vec<_> = versions.iter().map(|version| version.reference().to_string()).collect();
            let version_ids: Vec<_> = versions.iter().map(|version| version.id).collect();
            let rated_games = by_id.values().flat_map(|totals| totals.all).sum::<u64>() as i64;
            let place = |id: usize| version_ids.binary_search(&(id as i64)).ok();
            let kept = by_id
                .into_iter()
                .filter_map(|([black, white], totals)| Some(([place(black)?, place(white)?], totals)));
            PoolFit { table: Standings::by_rating(&names, &kept.collect(), anchor), version_ids, rated_games }
        };
        tokio::task::spawn_blocking(fit).await.map_err(Error::internal)
    }
}

/// Of versions in the order of their ids, at most so many: the house's, each bot's latest, and then the newest.
fn most_current(mut versions: Vec<Version>, most: usize) -> Vec<Version> {
    let latest: HashMap<_, _> = versions.iter().map(|version| (version.bot_id, version.id)).collect();
    versions.sort_by_key(|version| {
        (version.owner != house::OWNER, latest[&version.bot_id] != version.id, Reverse(version.id))
    });
    versions.truncate(most);
    versions.sort_by_key(|version| version.id);
    versions
}

/// Without a version's number, the bot's latest in the table.
fn find_anchor(versions: &[Version], name: &str) -> Result<Anchor> {
    let key = names::key(name.trim());
    let is_it = |version: &Version| {
        [version.bot(), version.reference().to_string()].iter().any(|name| names::key(name) == key)
    };
    let player =
        versions.iter().rposition(is_it).ok_or_else(|| Refusal::NoSuchEntrant { bot: name.into() })?;
    Ok(Anchor { player, elo: MEAN_ELO })
}

#[test]
fn a_full_table_drops_the_oldest_versions_that_have_a_successor() {
    let pushes = [("house", 1), ("ada", 2), ("bo", 3), ("bo", 3), ("bo", 3), ("bo", 3)];
    let versions = (1..).zip(pushes).map(|(id, (owner, bot_id))| Version {
        id,
        bot_id,
        owner_id: bot_id,
        owner: owner.into(),
        name: "bot".into(),
        number: 1,
        games: Vec::new(),
        sha256: String::new(),
        size: 0,
        created_at: chrono::DateTime::UNIX_EPOCH,
        is_open: false,
        is_shared: false,
        is_retired: false,
    });
    assert!(most_current(versions.collect(), 4).iter().map(|version| version.id).eq([1, 2, 5, 6]));
}
