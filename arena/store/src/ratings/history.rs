//! The scheduler's work on ratings: refitting stored tables, and noting versions' ratings after each tournament.

use std::collections::{BTreeMap, HashSet};

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Bool, Double};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;

use super::fit::PoolFit;
use crate::database::sql::Id;
use crate::schema::{named_versions, tournaments, version_ratings};
use crate::{Result, Store, Version};

const TOURNAMENTS_AT_ONCE: i64 = 100;

#[derive(Clone, Debug, Queryable, Serialize)]
pub struct PastRating {
    pub version: i32,
    pub games: i64,
    pub elo: i32,
    pub low: i32,
    pub high: i32,
    pub created_at: DateTime<Utc>,
    /// If not, it was relative to the mean of its group at the time, and compares with no other.
    pub is_on_scale: bool,
}

impl Store {
    /// Notes the ratings of all who played in tournaments that have just ended. Doing it twice does no harm.
    pub async fn record_ratings(&self) -> Result<()> {
        self.record_ratings_after(false).await
    }

    async fn record_ratings_after(&self, is_placement: bool) -> Result<()> {
        let due = tournaments::table
            .filter(tournaments::is_placement.eq(is_placement))
            .filter(tournaments::finished_at.is_not_null().and(diesel::dsl::not(tournaments::is_in_history)));
        let due = due
            .select((tournaments::pool_id, tournaments::id))
            .order(tournaments::id)
            .limit(TOURNAMENTS_AT_ONCE);
        let mut by_pool = BTreeMap::<i64, Vec<i64>>::new();
        for (pool_id, id) in due.load::<(i64, i64)>(&mut self.connection().await?).await? {
            by_pool.entry(pool_id).or_default().push(id);
        }
        for (pool_id, ids) in by_pool {
            // Or else the first reader of a large one would wait for it.
            self.refit_tournaments(&ids).await?;
            let fit = self.current_fit(pool_id).await?;
            let connection = &mut *self.connection().await?;
            let entered = diesel::sql_query(
                "SELECT version_id AS id FROM rated_entrants WHERE tournament_id = ANY ($1)",
            );
            let entered = entered.bind::<Array<BigInt>, _>(&ids).load(connection).await?;
            record(connection, pool_id, &fit, &entered.into_iter().map(|Id { id }| id).collect()).await?;
            let done = tournaments::table.filter(tournaments::id.eq_any(&ids));
            diesel::update(done).set(tournaments::is_in_history.eq(true)).execute(connection).await?;
        }
        Ok(())
    }

    /// These versions' ratings in one table, oldest first: the latest `limit` off the fixed scale, and then as many on it.
    pub async fn past_ratings(
        &self,
        versions: &[Version],
        table_id: i64,
        limit: i64,
    ) -> Result<Vec<PastRating>> {
        use version_ratings::{created_at, elo, games, high, is_on_scale, low, pool_id, version_id};
        let (connection, mut latest_first) = (&mut *self.connection().await?, Vec::<PastRating>::new());
        for scale in [true, false] {
            let found = version_ratings::table
                .inner_join(named_versions::table.on(named_versions::id.eq(version_id)))
                .filter(version_id.eq_any(versions.iter().map(|version| version.id).collect::<Vec<_>>()))
                .filter(pool_id.eq(table_id).and(is_on_scale.eq(scale)))
                .select((named_versions::number, games, elo, low, high, created_at, is_on_scale))
                .order((created_at.desc(), version_id.desc()));
            latest_first.extend(found.limit(limit).load::<PastRating>(connection).await?);
        }
        Ok(latest_first.into_iter().rev().collect())
    }

    /// Fits each stored table that lacks some of its games. Any number of servers may do this at once.
    pub async fn refit_tables(&self) -> Result<()> {
        // Anyone can start a placement, so its ratings wait for the fit that is due anyway.
        let for_pools = self.record_ratings_after(true).await.and(self.refit_pools().await);
        let unfinished =
            tournaments::table.filter(tournaments::finished_at.is_null()).select(tournaments::id);
        let ids = unfinished.load(&mut self.connection().await?).await?;
        self.refit_tournaments(&ids).await.and(for_pools)
    }
}

/// A rating after as many games as the last one is not noted again. If a disqualification has brought the count
/// back to that of an earlier one, it takes that one's place.
async fn record(
    connection: &mut AsyncPgConnection,
    pool_id: i64,
    fit: &PoolFit,
    version_ids: &HashSet<i64>,
) -> Result<()> {
    let (ids, rows): (Vec<_>, Vec<_>) = fit.rows().filter(|(id, _)| version_ids.contains(id)).unzip();
    diesel::sql_query(
        "INSERT INTO version_ratings AS past (pool_id, version_id, is_on_scale, games, elo, low, high)
         SELECT $1, * FROM unnest($2, $3, $4, $5, $6, $7) ORDER BY 2
         ON CONFLICT (version_id, pool_id, is_on_scale, games) DO UPDATE
         SET (elo, low, high, created_at) = (excluded.elo, excluded.low, excluded.high, excluded.created_at)
         WHERE past.is_on_scale AND EXISTS (SELECT FROM version_ratings AS later
             WHERE (later.version_id, later.pool_id) = (past.version_id, $1) AND later.created_at > past.created_at)",
    )
    .bind::<BigInt, _>(pool_id)
    .bind::<Array<BigInt>, _>(ids)
    .bind::<Array<Bool>, _>(rows.iter().map(|row| fit.is_on_scale(row)).collect::<Vec<_>>())
    .bind::<Array<BigInt>, _>(rows.iter().map(|row| row.games as i64).collect::<Vec<_>>())
    .bind::<Array<Double>, _>(rows.iter().map(|row| row.elo).collect::<Vec<_>>())
    .bind::<Array<Double>, _>(rows.iter().map(|row| row.low).collect::<Vec<_>>())
    .bind::<Array<Double>, _>(rows.iter().map(|row| row.high).collect::<Vec<_>>())
    .execute(connection)
    .await?;
    Ok(())
}
