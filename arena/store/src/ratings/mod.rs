//! The Elo tables: one for each pool, which is all the games played under the same conditions.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use arena_ratings::{Anchor, MEAN_ELO};
use arena_rules::Game;
use arena_tournaments::{Conditions, Standing, Standings, house};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::{Deserialize, Serialize};

use crate::bots::versions_by_id;
use crate::fitting::{self, FEW, Turn};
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
    /// For each row's `entrant`.
    #[serde(skip)]
    version_ids: Vec<i64>,
}

impl RatingTable {
    pub fn version_id(&self, row: &Standing) -> i64 {
        self.version_ids[row.entrant]
    }
}

/// What a reader does about a large table that lacks its latest games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Patience {
    /// For a page.
    TakeItAsItIs,
    /// For a script, which may just have had games played.
    WaitForAFit,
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
    fit: Option<String>,
    fitted_games: i64,
}

impl Pool {
    fn stored_fit(&self) -> Option<PoolFit> {
        serde_json::from_str(self.fit.as_ref()?).ok()
    }

    fn current_fit(&self) -> Option<PoolFit> {
        (self.fitted_games == self.rated_games).then(|| self.stored_fit())?
    }

    /// `fit` is its stored one.
    fn is_large(&self, fit: Option<&PoolFit>) -> bool {
        fit.map_or(self.rated_games > (FEW * FEW) as i64, |fit| fit.version_ids.len() > FEW)
    }

    fn table(self, fit: PoolFit) -> Result<RatingTable> {
        Ok(RatingTable {
            id: self.id,
            conditions: serde_json::from_value(self.conditions).map_err(Error::internal)?,
            meter_version: self.meter_version,
            rated_games: fit.rated_games,
            standings: fit.table,
            version_ids: fit.version_ids,
        })
    }
}

impl Store {
    /// The tables of one game or of all, the most played first.
    pub async fn rating_tables(&self, game: Option<Game>, patience: Patience) -> Result<Vec<RatingTable>> {
        let mut query = pools::table.filter(pools::rated_games.gt(0)).select(Pool::as_select()).into_boxed();
        if let Some(game) = game {
            query = query.filter(pools::conditions.retrieve_as_text("game").eq(game.name()));
        }
        let pools =
            query.order((pools::rated_games.desc(), pools::id)).load(&mut self.connection().await?).await?;
        let mut tables = Vec::new();
        for pool in pools {
            tables.push(self.recent_table(pool, patience).await?);
        }
        Ok(tables)
    }

    /// One table. With an anchor, `OWNER/NAME[@VERSION]`, that is rated 1500 and the intervals are relative to it.
    pub async fn rating_table(
        &self,
        id: i64,
        anchor: Option<&str>,
        patience: Patience,
    ) -> Result<RatingTable> {
        let pool = self.pool(id).await?;
        if anchor.is_none() {
            return self.recent_table(pool, patience).await;
        }
        // Such a fit is not stored, so they take turns.
        let turn = self.fitting.for_a_large_table().await;
        pool.table(self.fit(id, anchor, Some(turn)).await?.0)
    }

    /// With every game that was stored before the call.
    pub(crate) async fn current_fit(&self, pool_id: i64) -> Result<PoolFit> {
        let pool = self.pool(pool_id).await?;
        match pool.current_fit() {
            Some(fit) => Ok(fit),
            None => self.refit(&pool).await,
        }
    }

    pub(crate) async fn refit_pools(&self) -> Result<()> {
        let behind = pools::table.filter(pools::fitted_games.ne(pools::rated_games)).select(pools::id);
        let ids: Vec<i64> = behind.load(&mut self.connection().await?).await?;
        for id in ids {
            self.current_fit(id).await?;
        }
        Ok(())
    }

    async fn pool(&self, id: i64) -> Result<Pool> {
        let found =
            pools::table.find(id).select(Pool::as_select()).first(&mut self.connection().await?).await;
        Ok(found.optional()?.ok_or(Refusal::NoSuchRatingTable { id })?)
    }

    async fn recent_table(&self, pool: Pool, patience: Patience) -> Result<RatingTable> {
        let fit = match pool.stored_fit() {
            None => self.refit(&pool).await?,
            Some(fit) if pool.fitted_games == pool.rated_games => fit,
            Some(stale) if patience == Patience::TakeItAsItIs && pool.is_large(Some(&stale)) => stale,
            // While one reader fits, the crowd gets the table of a moment ago.
            Some(stale) => match self.fitting.reader.try_lock() {
                Ok(_turn) => self.refit(&pool).await?,
                Err(_) => stale,
            },
        };
        pool.table(fit)
    }

    /// Returns a fit with at least the games that `pool` counts.
    async fn refit(&self, pool: &Pool) -> Result<PoolFit> {
        if !pool.is_large(pool.stored_fit().as_ref()) {
            return self.fit_and_store(pool, None).await;
        }
        let turn = self.fitting.for_a_large_table().await;
        // Whoever had the turn before may have done it.
        let later = self.pool(pool.id).await?;
        match later.stored_fit().filter(|fit| fit.rated_games >= pool.rated_games) {
            Some(fit) => Ok(fit),
            None => self.fit_and_store(&later, Some(turn)).await,
        }
    }

    async fn fit_and_store(&self, pool: &Pool, turn: Option<Turn>) -> Result<PoolFit> {
        let (fit, _turn) = self.fit(pool.id, None, turn).await?;
        let stored = pools::fit.eq(serde_json::to_string(&fit).map_err(Error::internal)?);
        // Unless another reader, or a bot's new name, has come between.
        diesel::update(pools::table.find(pool.id).filter(pools::fitted_games.eq(pool.fitted_games)))
            .set((stored, pools::fitted_games.eq(fit.rated_games)))
            .execute(&mut self.connection().await?)
            .await?;
        Ok(fit)
    }

    async fn fit(
        &self,
        pool_id: i64,
        anchor: Option<&str>,
        turn: Option<Turn>,
    ) -> Result<(PoolFit, Option<Turn>)> {
        let mut connection = self.connection().await?;
        let by_id = Scope::Pool(pool_id).entries(&mut connection).await?;
        let ids: HashSet<_> = by_id.iter().flat_map(|(pair, _)| pair.map(|id| id as i64)).collect();
        let versions =
            most_current(versions_by_id(&mut connection, ids.into_iter().collect()).await?, MOST_VERSIONS);
        drop(connection);
        let anchor = anchor.map(|name| find_anchor(&versions, name)).transpose()?;
        let fit = move || {
            let names: Vec<_> = versions.iter().map(|version| version.reference().to_string()).collect();
            let version_ids: Vec<_> = versions.iter().map(|version| version.id).collect();
            let rated_games = by_id.iter().flat_map(|(_, totals)| totals.results()).sum::<u64>() as i64;
            let place = |id: usize| version_ids.binary_search(&(id as i64)).ok();
            let kept = by_id
                .into_iter()
                .filter_map(|([black, white], totals)| Some(([place(black)?, place(white)?], totals)));
            PoolFit { table: Standings::by_rating(&names, &kept.collect(), anchor), version_ids, rated_games }
        };
        fitting::compute(turn, fit).await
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
