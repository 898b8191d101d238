//! Running totals for each pair of players, kept for every tournament and every pool.

use arena_tournaments::{PairTotals, Tally};
use diesel::pg::Pg;
use diesel::prelude::*;
use diesel::query_builder::{BoxedSqlQuery, SqlQuery};
use diesel::sql_types::{Array, BigInt};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use futures_util::TryStreamExt;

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

pub(crate) type PairEntry = ([usize; 2], PairTotals);
type Query = BoxedSqlQuery<'static, Pg, SqlQuery>;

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
        let table = self.table_and_id().0;
        let sums = COUNTS.map(|count| format!("{count} = {table}.{count} + excluded.{count}")).join(", ");
        let upsert = format!(
            "INSERT INTO {table} (scope_id, black, white, {}) SELECT $1, * FROM {}
             ON CONFLICT (scope_id, black, white) DO UPDATE SET {sums}",
            COUNTS.join(", "),
            bound_rows()
        );
        self.with_rows(upsert, tally).execute(connection).await?;
        Ok(())
    }

    /// Two players who have no games left have not met.
    pub async fn subtract(self, connection: &mut AsyncPgConnection, tally: &Tally) -> Result<()> {
        let table = self.table_and_id().0;
        let rests =
            COUNTS.map(|count| format!("{count} = greatest(0, kept.{count} - less.{count})")).join(", ");
        let less = format!(
            "{} AS less (black, white, {}) WHERE (kept.scope_id, kept.black, kept.white) = ($1, less.black, less.white)",
            bound_rows(),
            COUNTS.join(", ")
        );
        let is_empty = "kept.black_wins + kept.draws + kept.white_wins = 0";
        for statement in [
            format!("UPDATE {table} AS kept SET {rests} FROM {less}"),
            format!("DELETE FROM {table} AS kept USING {less} AND {is_empty}"),
        ] {
            self.with_rows(statement, tally).execute(connection).await?;
        }
        Ok(())
    }

    /// Binds the tally as [`bound_rows`].
    fn with_rows(self, statement: String, tally: &Tally) -> Query {
        let rows = tally.iter().map(|(pair, totals)| {
            let counts = [&totals.all, &totals.distinct, totals.paired.as_flattened()].concat();
            pair.map(|player| player as i64)
                .into_iter()
                .chain(counts.into_iter().map(i64::from))
                .collect::<Vec<_>>()
        });
        let rows: Vec<_> = rows.collect();
        (0..2 + COUNTS.len()).fold(self.query(statement), |query, column| {
            query.bind::<Array<BigInt>, _>(rows.iter().map(|row| row[column]).collect::<Vec<_>>())
        })
    }

    pub async fn tally(self, connection: &mut AsyncPgConnection) -> Result<Tally> {
        Ok(self.entries(connection).await?.into_iter().collect())
    }

    /// What a [`Tally`] is made of. Making a large one is work for a thread that may block.
    pub async fn entries(self, connection: &mut AsyncPgConnection) -> Result<Vec<PairEntry>> {
        load(self.query(self.select("true")), connection).await
    }

    /// Only the pairs with this player in them.
    pub async fn tally_of(self, connection: &mut AsyncPgConnection, player: i64) -> Result<Tally> {
        // Each colour has a query of its own, and so can follow its own index.
        let colors = ["black = $2", "white = $2"].map(|condition| self.select(condition));
        let query = self.query(colors.join(" UNION ALL ")).bind::<BigInt, _>(player);
        Ok(load(query, connection).await?.into_iter().collect())
    }

    /// Only the pairs of these players.
    pub async fn tally_among(self, connection: &mut AsyncPgConnection, players: Vec<i64>) -> Result<Tally> {
        // A pair at a time, since a planner that has not heard of the scope would rather walk all of it.
        let pairs = format!(
            "WITH players AS (SELECT DISTINCT unnest($2) AS id)
             SELECT numbers FROM players AS one, players AS other, LATERAL ({} LIMIT 1) AS pair",
            self.select("black = one.id AND white = other.id")
        );
        let query = self.query(pairs).bind::<Array<BigInt>, _>(players);
        Ok(load(query, connection).await?.into_iter().collect())
    }

    fn select(self, condition: &str) -> String {
        let (table, counts) = (self.table_and_id().0, COUNTS.join(", "));
        format!(
            "SELECT ARRAY[black, white, {counts}] AS numbers FROM {table} WHERE scope_id = $1 AND {condition}"
        )
    }

    fn query(self, text: String) -> Query {
        diesel::sql_query(text).into_boxed().bind::<BigInt, _>(self.table_and_id().1)
    }
}

/// Black, White and the counts.
fn bound_rows() -> String {
    format!(
        "unnest({})",
        (2..4 + COUNTS.len()).map(|number| format!("${number}")).collect::<Vec<_>>().join(", ")
    )
}

async fn load(query: Query, connection: &mut AsyncPgConnection) -> Result<Vec<PairEntry>> {
    let entry = |Row { numbers }| {
        let counts =
            |first: usize| [0, 1, 2].map(|offset| numbers[first + offset].try_into().unwrap_or(u32::MAX));
        (
            [numbers[0] as usize, numbers[1] as usize],
            PairTotals { all: counts(2), distinct: counts(5), paired: [8, 11, 14].map(counts) },
        )
    };
    Ok(query.load_stream(connection).await?.map_ok(entry).try_collect().await?)
}
