//! Versions' ratings as they stood after each of their tournaments.

use std::collections::{BTreeMap, HashMap};

use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::RunQueryDsl;
use serde::Serialize;

use super::Version;
use crate::schema::{entrants, named_versions, tournaments, version_ratings};
use crate::{Result, Store};

const TOURNAMENTS_AT_ONCE: i64 = 100;

#[derive(Clone, Debug, Queryable, Serialize)]
pub struct PastRating {
    pub version: i32,
    pub games: i64,
    pub elo: i32,
    pub low: i32,
    pub high: i32,
    pub created_at: DateTime<Utc>,
}

impl Store {
    /// Notes the ratings of all who played in tournaments that have just ended. Doing it twice does no harm.
    pub async fn record_ratings(&self) -> Result<()> {
        let due = tournaments::table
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
            let rows: HashMap<_, _> = fit.rows().collect();
            let connection = &mut *self.connection().await?;
            let entered = entrants::table.filter(entrants::tournament_id.eq_any(&ids));
            let entered: Vec<i64> = entered.select(entrants::version_id).distinct().load(connection).await?;
            let rated = entered.into_iter().filter_map(|id| {
                let row = rows.get(&id)?;
                Some((
                    version_ratings::version_id.eq(id),
                    version_ratings::pool_id.eq(pool_id),
                    version_ratings::games.eq(row.games as i64),
                    version_ratings::elo.eq(row.elo.round() as i32),
                    version_ratings::low.eq(row.low.round() as i32),
                    version_ratings::high.eq(row.high.round() as i32),
                ))
            });
            for some in rated.collect::<Vec<_>>().chunks(5000) {
                diesel::insert_into(version_ratings::table)
                    .values(some)
                    .on_conflict_do_nothing()
                    .execute(connection)
                    .await?;
            }
            let done = tournaments::table.filter(tournaments::id.eq_any(&ids));
            diesel::update(done).set(tournaments::is_in_history.eq(true)).execute(connection).await?;
        }
        Ok(())
    }

    /// The latest `limit` of these versions' ratings in one table, oldest first.
    pub async fn past_ratings(
        &self,
        versions: &[Version],
        table_id: i64,
        limit: i64,
    ) -> Result<Vec<PastRating>> {
        use version_ratings::{created_at, elo, games, high, low, pool_id, version_id};
        let found = version_ratings::table
            .inner_join(named_versions::table.on(named_versions::id.eq(version_id)))
            .filter(version_id.eq_any(versions.iter().map(|version| version.id).collect::<Vec<_>>()))
            .filter(pool_id.eq(table_id))
            .select((named_versions::number, games, elo, low, high, created_at))
            .order((created_at.desc(), version_id.desc()));
        let latest_first: Vec<_> = found.limit(limit).load(&mut self.connection().await?).await?;
        Ok(latest_first.into_iter().rev().collect())
    }
}
