//! Games that a worker did not finish. One whose lease lapses is retried in a claim of its own, and after a second
//! lapse with a whole worker to itself, since a game that kills its worker takes others with it. Only a lapse there
//! counts as its failure, as does a fault that a worker reports. After a few failures it is set aside.

use std::time::Duration;

use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Bool, Interval, SmallInt, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde_json::json;

use crate::database::sql::interval;
use crate::schema::queue;
use crate::site::event_log;
use crate::{Claim, Entrant, LEASE, Result, SetAside, SetAsideGame, Store, Wakeup};

pub const MOST_FAILURES: i16 = 3;
/// So that a passing fault does not use up a game's tries.
const RETRY_PAUSE: Duration = Duration::from_secs(3);
/// Every worker looks at the leases each second. If none has for this long, none could renew one either.
const OUTAGE: Duration = Duration::from_secs(3);
const LAPSE: &str = "the worker that played it alone died or fell silent";
const CAUSE_LETTERS: usize = 500;
const LISTED: i64 = 20;

#[derive(QueryableByName)]
#[diesel(table_name = queue)]
struct Released {
    tournament_id: i64,
    number: i32,
    is_set_aside: bool,
}

impl Store {
    /// Takes back the games whose lease has lapsed, and returns how many. It is due every second.
    pub async fn take_back_lapsed_games(&self) -> Result<usize> {
        let connection = &mut *self.connection().await?;
        // Each is one statement, so that a worker that stands still holds no lock.
        diesel::sql_query(
            "WITH look AS (
                UPDATE queue_clock SET looked_at = clock_timestamp(), gap = clock_timestamp() - looked_at RETURNING gap
            )
            UPDATE queue SET leased_until = least(leased_until + (SELECT gap FROM look), clock_timestamp() + $2)
            WHERE id = ANY (ARRAY(
                SELECT id FROM queue WHERE lease IS NOT NULL AND (SELECT gap FROM look) > $1 FOR UPDATE SKIP LOCKED))",
        )
        .bind::<Interval, _>(interval(OUTAGE))
        .bind::<Interval, _>(interval(LEASE))
        .execute(connection)
        .await?;
        let lapsed = "SELECT id, is_alone AS has_failed, true AS has_lapsed FROM queue
            WHERE lease IS NOT NULL AND leased_until <= (SELECT looked_at FROM queue_clock) FOR UPDATE SKIP LOCKED";
        let released = release(lapsed, LAPSE, Duration::ZERO).load(connection).await?;
        announce(connection, &released, LAPSE).await.and(Ok(released.len()))
    }

    /// Hands back these games of the claim, and counts a failure against each.
    pub async fn fail(&self, claim: &Claim, ids: &[i64], cause: &str) -> Result<()> {
        let cause: String = cause.chars().filter(|&letter| letter != '\0').take(CAUSE_LETTERS).collect();
        let failed = "SELECT id, true AS has_failed, false AS has_lapsed FROM queue
            WHERE id = ANY ($4) AND lease = $5 FOR UPDATE";
        let query = release(failed, &cause, RETRY_PAUSE);
        let query = query.bind::<Array<BigInt>, _>(ids.to_vec()).bind::<BigInt, _>(claim.token);
        let connection = &mut *self.connection().await?;
        let released = query.load(connection).await?;
        announce(connection, &released, &cause).await
    }

    /// Says that the claim's worker plays nothing else from now on.
    pub async fn begin_alone(&self, claim: &Claim) -> Result<()> {
        self.execute(diesel::update(claim.leased_rows()).set(queue::is_alone.eq(true))).await
    }
}

type Query = diesel::query_builder::BoxedSqlQuery<'static, diesel::pg::Pg, diesel::query_builder::SqlQuery>;

/// Ends the leases of the rows that `ended` selects and locks. Its parameters begin at $4.
fn release(ended: &str, cause: &str, pause: Duration) -> Query {
    let is_last = "(has_failed AND failures + 1 >= $1)";
    let update = format!(
        "WITH ended AS MATERIALIZED ({ended})
        UPDATE queue SET lease = NULL, is_alone = false, is_set_aside = {is_last}, on_show = on_show AND NOT {is_last},
            lapses = least(lapses + has_lapsed::int, 100), failures = failures + has_failed::int,
            cause = CASE WHEN has_failed THEN $2 ELSE cause END,
            leased_until = CASE WHEN {is_last} THEN 'infinity' ELSE now() + $3 * (failures + 1) END
        FROM ended WHERE queue.id = ended.id AND queue.id = ANY (ARRAY(SELECT id FROM ended))
        RETURNING tournament_id, number, is_set_aside"
    );
    let query = diesel::sql_query(update).into_boxed().bind::<SmallInt, _>(MOST_FAILURES);
    query.bind::<Text, _>(cause.to_owned()).bind::<Interval, _>(interval(pause))
}

async fn announce(connection: &mut AsyncPgConnection, released: &[Released], cause: &str) -> Result<()> {
    let mut wakeups = Vec::from_iter((!released.is_empty()).then_some(Wakeup::Queue));
    for &Released { tournament_id, number, .. } in released.iter().filter(|game| game.is_set_aside) {
        tracing::error!("game {number} of tournament {tournament_id} is set aside: {cause}");
        let details =
            json!({"tournament": tournament_id.to_string(), "number": number.to_string(), "cause": cause});
        event_log::append(connection, "set-aside", details).await?;
        wakeups.push(Wakeup::Tournament(tournament_id));
    }
    Wakeup::send_all(&wakeups, connection).await
}

/// A cause may tell of the machines, so only a manager gets the games.
pub(crate) async fn load_set_aside(
    connection: &mut AsyncPgConnection,
    id: i64,
    entrants: &[Entrant],
    is_manager: bool,
) -> Result<SetAside> {
    let own = queue::table.filter(queue::tournament_id.eq(id));
    let count = own.filter(queue::is_set_aside).count().get_result(connection).await?;
    if count == 0 {
        return Ok(SetAside::default());
    }
    let playable = own.filter(diesel::dsl::sql::<Bool>("NOT is_set_aside AND record IS NULL"));
    let has_more: bool = diesel::select(diesel::dsl::exists(playable)).get_result(connection).await?;
    let listed =
        own.filter(queue::is_set_aside).order(queue::number).limit(if is_manager { LISTED } else { 0 });
    let rows: Vec<(i32, i32, i32, Option<String>)> =
        listed.select((queue::number, queue::black, queue::white, queue::cause)).load(connection).await?;
    let games = rows.into_iter().map(|(number, black, white, cause)| SetAsideGame {
        number,
        bots: [black, white].map(|entrant| entrants[entrant as usize].name.clone()).into(),
        cause: cause.unwrap_or_default(),
    });
    Ok(SetAside { count, is_holding_up: !has_more, games: games.collect() })
}

/// For a tournament that the caller has locked. Each game is tried in a claim of its own.
pub(crate) async fn retry_set_aside(connection: &mut AsyncPgConnection, id: i64) -> Result<()> {
    diesel::sql_query(
        "UPDATE queue SET is_set_aside = false, failures = 0, lapses = 1, leased_until = now()
         WHERE tournament_id = $1 AND is_set_aside",
    )
    .bind::<BigInt, _>(id)
    .execute(connection)
    .await?;
    Wakeup::send_all(&[Wakeup::Queue, Wakeup::Tournament(id)], connection).await
}
