//! Running totals for each pair of players, kept for every tournament and every pool.

use arena_tournaments::{PairTotals, Tally};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt};
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::Result;

const COUNTS: [&str; 15] = [
    "black_wins",
    "draws",
    "white_wins",
    "distinct_black_wins",
    "distinct_draws",
    "distinct_white_wins",
    "pairs_bb",
    "pairs_bd",
    "pairs_bw",
    "pairs_db",
    "pairs_dd",
    "pairs_dw",
    "pairs_wb",
    "pairs_wd",
    "pairs_ww",
];

#[derive(Clone, Copy, Debug)]
pub(crate) enum Scope {
    /// The players are entrants' positions.
    Tournament(i64),
    /// The players are versions' ids.
    Pool(i64),
}

#[derive(QueryableByName)]
struct Row {
    #[diesel(sql_type = Array<BigInt>)]
    numbers: Vec<i64>,
}

impl Scope {
    fn table_and_id(self) -> (&'static str, i64) {
        match self {
            Scope::Tournament(id) => ("tournament_totals", id),
            Scope::Pool(id) => ("pool_totals", id),
        }
    }

    pub async fn add(self, connection: &mut AsyncPgConnection, tally: &Tally) -> Result<()> {
        let (table, id) = self.table_and_id();
        let sums = COUNTS.map(|count| format!("{count} = {table}.{count} + excluded.{count}")).join(", ");
        let arrays = (2..4 + COUNTS.len()).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ");
        let upsert = format!(
            "INSERT INTO {table} (scope_id, black, white, {}) SELECT $1, * FROM unnest({arrays})
             ON CONFLICT (scope_id, black, white) DO UPDATE SET {sums}",
            COUNTS.join(", ")
        );
        let rows = tally.iter().map(|(pair, totals)| {
            [
                &pair.map(|player| player as u64)[..],
                &totals.all,
                &totals.distinct,
                totals.paired.as_flattened(),
            ]
            .concat()
        });
        let rows: Vec<_> = rows.collect();
        let mut query = diesel::sql_query(upsert).into_boxed().bind::<BigInt, _>(id);
        for column in 0..2 + COUNTS.len() {
            query =
                query.bind::<Array<BigInt>, _>(rows.iter().map(|row| row[column] as i64).collect::<Vec<_>>());
        }
        query.execute(connection).await?;
        Ok(())
    }

    pub async fn tally(self, connection: &mut AsyncPgConnection) -> Result<Tally> {
        self.tally_of(connection, None).await
    }

    /// Only the pairs with this player in them, if one is given.
    pub async fn tally_of(self, connection: &mut AsyncPgConnection, player: Option<i64>) -> Result<Tally> {
        let (table, id) = self.table_and_id();
        let all = format!(
            "SELECT ARRAY[black, white, {}] AS numbers FROM {table} WHERE scope_id = $1",
            COUNTS.join(", ")
        );
        let select = match player {
            Some(player) => format!("{all} AND black = {player} UNION ALL {all} AND white = {player}"),
            None => all,
        };
        let rows: Vec<Row> = diesel::sql_query(select).bind::<BigInt, _>(id).load(connection).await?;
        let entry = |Row { numbers }| {
            let counts = |first: usize| [0, 1, 2].map(|offset| numbers[first + offset] as u64);
            (
                [numbers[0] as usize, numbers[1] as usize],
                PairTotals { all: counts(2), distinct: counts(5), paired: [8, 11, 14].map(counts) },
            )
        };
        Ok(rows.into_iter().map(entry).collect())
    }
}
