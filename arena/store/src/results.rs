//! Finishing games: one transaction takes them off the queue, stores them and counts them.

use std::collections::{HashMap, HashSet};

use arena_tournaments::{FaultCount, GameRecord, Tally};
use diesel::dsl::now;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use crate::bots::statistics::Usage;
use crate::packing::{Packed, pack_logs};
use crate::schema::{games, pools, queue, tournaments};
use crate::totals::Scope;
use crate::{Assignment, Claim, ClaimedGame, Result, Store, Wakeup, faults};

#[derive(Insertable)]
#[diesel(table_name = games, treat_none_as_default_value = false)]
struct NewGame<'a> {
    id: i64,
    tournament_id: i64,
    number: i32,
    black: i32,
    white: i32,
    black_version_id: i64,
    white_version_id: i64,
    opening: i16,
    moves: Vec<u8>,
    micros: Vec<u8>,
    reports: Vec<u8>,
    logs: Vec<u8>,
    result: String,
    ending: String,
    reason: Option<&'a str>,
    fingerprint: Option<i64>,
}

struct Finished<'a> {
    game: &'a ClaimedGame,
    record: &'a GameRecord,
    versions: [i64; 2],
    fingerprint: i64,
}

impl Store {
    /// Stores the records of the claim's first games, and returns how many were still the claim's to
    /// finish. Doing it twice, or after losing the lease, stores nothing.
    pub async fn finish(
        &self,
        assignment: &Assignment,
        claim: &Claim,
        records: &[GameRecord],
    ) -> Result<usize> {
        let finished = claim.games.iter().zip(records).map(|(game, record)| {
            let versions = game.entrants.map(|entrant| assignment.entrants[entrant].bot.id);
            Finished {
                game,
                record,
                versions,
                fingerprint: record.fingerprint(&[assignment.tournament.pool_id, versions[0], versions[1]]),
            }
        });
        let mut finished: Vec<_> = finished.collect();
        let mut connection = self.connection().await?;
        connection
            .transaction(async |connection| {
                let ids: Vec<_> = finished.iter().map(|finished| finished.game.id).collect();
                let held = queue::table.filter(queue::id.eq_any(ids)).filter(queue::lease.eq(claim.token));
                let taken: Vec<(i64, bool)> =
                    diesel::delete(held).returning((queue::id, queue::on_show)).load(connection).await?;
                let was_on_show: HashMap<_, _> = taken.into_iter().collect();
                finished.retain(|finished| was_on_show.contains_key(&finished.game.id));
                if !finished.is_empty() {
                    store(connection, assignment, &finished).await?;
                    advance(connection, assignment.tournament.id, finished.len()).await?;
                }
                for (&id, _) in was_on_show.iter().filter(|(_, on_show)| **on_show) {
                    Wakeup::Game(id).send(connection).await?;
                }
                Ok(finished.len())
            })
            .await
    }
}

async fn store(
    connection: &mut AsyncPgConnection,
    assignment: &Assignment,
    finished: &[Finished<'_>],
) -> Result<()> {
    let (tournament_id, pool_id) = (assignment.tournament.id, assignment.tournament.pool_id);
    // This locks the pool, so no other worker can store a twin of these games before we have looked.
    let rated =
        finished.iter().filter(|finished| finished.versions[0] != finished.versions[1]).count() as i64;
    diesel::update(pools::table.find(pool_id))
        .set(pools::rated_games.eq(pools::rated_games + rated))
        .execute(connection)
        .await?;

    let fingerprints: Vec<_> = finished.iter().map(|finished| finished.fingerprint).collect();
    let sides = (games::black.assume_not_null(), games::white.assume_not_null());
    let twins: Vec<(Option<i64>, i64, i32, i32)> = games::table
        .filter(games::fingerprint.eq_any(fingerprints))
        .select((games::fingerprint, games::tournament_id.assume_not_null(), sides.0, sides.1))
        .load(connection)
        .await?;
    let mut seen_in_pool: HashSet<_> = twins.iter().map(|twin| twin.0).collect();
    let mut seen_in_tournaments: HashSet<_> = twins.into_iter().collect();

    let (mut tournament_tally, mut pool_tally, mut rows) = (Tally::new(), Tally::new(), Vec::new());
    let (mut fault_count, mut usage) = (FaultCount::default(), Usage::default());
    for &Finished { game, record, versions, fingerprint } in finished {
        let names = game.entrants.map(|entrant| assignment.entrants[entrant].name.as_str());
        fault_count.add(game.number, game.entrants, names, record);
        let [black, white] = game.entrants.map(|entrant| entrant as i32);
        let is_repeat = !seen_in_tournaments.insert((Some(fingerprint), tournament_id, black, white));
        tournament_tally.entry(game.entrants).or_default().add(record.verdict.result, is_repeat);
        if versions[0] != versions[1] {
            usage.count(versions, record);
            let totals = pool_tally.entry(versions.map(|id| id as usize)).or_default();
            totals.add(record.verdict.result, !seen_in_pool.insert(Some(fingerprint)));
        }
        let Packed { opening, moves, micros, reports } = Packed::new(&record.transcript);
        rows.push(NewGame {
            id: game.id,
            tournament_id,
            number: game.number as i32,
            black,
            white,
            black_version_id: versions[0],
            white_version_id: versions[1],
            opening,
            moves,
            micros,
            reports,
            logs: pack_logs(&record.transcript),
            result: record.verdict.result.to_string(),
            ending: record.verdict.ending.to_string(),
            reason: record.reason.as_deref(),
            fingerprint: (!is_repeat).then_some(fingerprint),
        });
    }
    diesel::insert_into(games::table).values(rows).execute(connection).await?;
    faults::add(connection, tournament_id, &fault_count).await?;
    Scope::Tournament(tournament_id).add(connection, &tournament_tally).await?;
    usage.add_to_pool(connection, pool_id).await?;
    Scope::Pool(pool_id).add(connection, &pool_tally).await
}

async fn advance(connection: &mut AsyncPgConnection, tournament_id: i64, games: usize) -> Result<()> {
    let tournament = tournaments::table.find(tournament_id);
    diesel::update(tournament)
        .set(tournaments::played.eq(tournaments::played + games as i32))
        .execute(connection)
        .await?;
    let complete = tournament.filter(tournaments::played.eq(tournaments::game_count));
    diesel::update(complete).set(tournaments::finished_at.eq(now)).execute(connection).await?;
    Wakeup::Tournament(tournament_id).send(connection).await
}
