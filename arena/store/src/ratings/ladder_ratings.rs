//! One version's rating from its own games, with its opponents fixed where they were last fitted. It costs the same
//! in a table of any size.

use std::collections::{BTreeSet, HashMap};

use arena_ratings::{Anchor, ELO_PER_LOG_ODDS, Estimate};
use arena_tournaments::{Conditions, Standing, Tally, score_between};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Double};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::fit::{PoolFit, house_pins};
use super::totals::Scope;
use crate::Result;
use crate::bots::lookup::versions_by_id;
use crate::database::pool::compute_in_transaction;
use crate::schema::ladder_ratings;

#[derive(Clone, Copy, Queryable, QueryableByName, Selectable)]
#[diesel(table_name = ladder_ratings)]
pub(crate) struct LadderRating {
    pub version_id: i64,
    pub elo: f64,
    pub margin: f64,
}

impl LadderRating {
    pub fn of(version_id: i64, row: &Standing) -> LadderRating {
        LadderRating { version_id, elo: row.elo, margin: (row.high - row.low) / 2.0 }
    }

    pub fn estimate(self) -> Estimate {
        Estimate { elo: self.elo, low: self.elo - self.margin, high: self.elo + self.margin }
    }
}

pub(crate) struct VersionFit {
    /// `None` unless its games link it to the fixed scale.
    pub row: Option<Standing>,
    /// Its games, by versions' ids.
    pub tally: Tally,
    /// Its own rating, and those of any opponents that had none.
    pub to_save: Vec<LadderRating>,
}

impl VersionFit {
    pub async fn of(
        connection: &mut AsyncPgConnection,
        pool_id: i64,
        conditions: &Conditions,
        version_id: i64,
    ) -> Result<VersionFit> {
        let tally = Scope::Pool(pool_id).tally_of(connection, version_id).await?;
        let ids: BTreeSet<_> = tally.keys().flatten().map(|&id| id as i64).collect();
        let versions = versions_by_id(connection, ids.iter().copied().collect()).await?;
        let opponents = ids.into_iter().filter(|&id| id != version_id).collect::<Vec<_>>();
        let stored = ladder_ratings::table
            .filter(ladder_ratings::pool_id.eq(pool_id).and(ladder_ratings::version_id.eq_any(opponents)));
        let stored: Vec<LadderRating> = stored.select(LadderRating::as_select()).load(connection).await?;
        let mut fixed: HashMap<_, _> = stored.into_iter().map(|rating| (rating.version_id, rating)).collect();
        for Anchor { player, elo } in house_pins(&versions, conditions) {
            fixed.insert(
                versions[player].id,
                LadderRating { version_id: versions[player].id, elo, margin: 0.0 },
            );
        }
        let pin = |player: usize| Some(Anchor { player, elo: fixed.get(&versions[player].id)?.elo });
        let pins: Vec<_> = (0..versions.len()).filter_map(pin).collect();
        let totals = tally.clone().into_iter().collect();
        let fit =
            compute_in_transaction(connection, move || PoolFit::new(&versions, totals, &pins, None)).await?;

        let on_scale = || fit.rows().filter(|(_, row)| fit.is_on_scale(row));
        let row = on_scale().find(|&(id, _)| id == version_id);
        let row = row.map(|(_, row)| with_opponents_errors(row, version_id, &tally, &fixed));
        let others = on_scale().filter(|(id, _)| *id != version_id && !fixed.contains_key(id));
        let to_save =
            others.chain(row.iter().map(|row| (version_id, row))).map(|(id, row)| LadderRating::of(id, row));
        Ok(VersionFit { to_save: to_save.collect(), row, tally })
    }
}

/// Each opponent's error reaches the rating in proportion to what their games tell of it.
fn with_opponents_errors(
    row: &Standing,
    id: i64,
    tally: &Tally,
    fixed: &HashMap<i64, LadderRating>,
) -> Standing {
    let weight = |opponent: &LadderRating| {
        let games: u64 = score_between(tally, id as usize, opponent.version_id as usize).iter().sum();
        games as f64 / ((opponent.elo - row.elo) / ELO_PER_LOG_ODDS / 2.0).cosh().powi(2)
    };
    let total = fixed.values().map(weight).sum::<f64>().max(f64::MIN_POSITIVE);
    let borrowed = fixed.values().map(|opponent| opponent.margin * weight(opponent) / total);
    let margin = borrowed.fold((row.high - row.low) / 2.0, f64::hypot);
    let Estimate { low, high, .. } =
        LadderRating { version_id: id, elo: row.elo, margin }.estimate().rounded();
    Standing { low, high, los: None, ..row.clone() }
}

/// In the order of the versions' ids, so that two writers cannot deadlock.
pub(crate) async fn save_ratings(
    connection: &mut AsyncPgConnection,
    pool_id: i64,
    ratings: &[LadderRating],
) -> Result<()> {
    diesel::sql_query(
        "INSERT INTO ladder_ratings AS held SELECT $1, * FROM unnest($2, $3, $4) ORDER BY 2
         ON CONFLICT (pool_id, version_id) DO UPDATE SET elo = excluded.elo, margin = excluded.margin
         WHERE abs(held.elo - excluded.elo) >= 1 OR abs(held.margin - excluded.margin) >= 1",
    )
    .bind::<BigInt, _>(pool_id)
    .bind::<Array<BigInt>, _>(ratings.iter().map(|rating| rating.version_id).collect::<Vec<_>>())
    .bind::<Array<Double>, _>(ratings.iter().map(|rating| rating.elo).collect::<Vec<_>>())
    .bind::<Array<Double>, _>(ratings.iter().map(|rating| rating.margin).collect::<Vec<_>>())
    .execute(connection)
    .await?;
    Ok(())
}

/// Saves the ratings of a whole table, and forgets those that it no longer has.
pub(super) async fn save_table_ratings(
    connection: &mut AsyncPgConnection,
    pool_id: i64,
    fit: &PoolFit,
) -> Result<()> {
    let on_scale = fit.rows().filter(|(_, row)| fit.is_on_scale(row));
    let ratings: Vec<_> = on_scale.map(|(id, row)| LadderRating::of(id, row)).collect();
    let kept: Vec<_> = ratings.iter().map(|rating| rating.version_id).collect();
    // A version that is newer than the fit has been rated by the ladder meanwhile.
    let known = ladder_ratings::version_id.le(fit.version_ids.last().copied().unwrap_or(i64::MAX));
    let own = ladder_ratings::table.filter(ladder_ratings::pool_id.eq(pool_id));
    diesel::delete(own.filter(known.and(ladder_ratings::version_id.ne_all(kept))))
        .execute(connection)
        .await?;
    save_ratings(connection, pool_id, &ratings).await
}
