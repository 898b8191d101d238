//! Finishing games: one transaction takes them off the queue, stores them and counts them.

mod evidence;
mod in_order;
mod striking;

use std::collections::{HashMap, HashSet};

use arena_tournaments::{FaultCount, Format, GameRecord, Leg, OpeningCount};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Integer};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use crate::archive::Keys;
use crate::bots::statistics::Usage;
use crate::games::Id;
use crate::packing::{Packed, pack_logs};
use crate::ratings::private_among;
use crate::schema::{games, pools, queue};
use crate::totals::Scope;
use crate::tournaments::course::{Course, count_played};
use crate::tournaments::{faults, lock, openings};
use crate::{Assignment, Claim, Error, Result, Store, Wakeup};
use evidence::Evidence;
pub(crate) use striking::set_struck;

/// In SQL, for a row of `games` between two versions.
const IS_RATED: &str = "(SELECT count(*) = 2 FROM rated_entrants AS rated
    WHERE rated.tournament_id = games.tournament_id AND rated.position IN (games.black, games.white))";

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
    pair_fingerprint: Option<i64>,
    is_listed: bool,
    #[diesel(embed)]
    keys: Keys,
}

#[derive(Queryable, Selectable)]
#[diesel(table_name = queue)]
struct Queued {
    id: i64,
    number: i32,
    black: i32,
    white: i32,
    on_show: bool,
    twin: Option<i32>,
    twin_result: Option<String>,
    twin_fingerprint: Option<i64>,
}

struct Finished<'a> {
    row: Queued,
    record: &'a GameRecord,
    /// Black, then White, as are the versions.
    entrants: [usize; 2],
    versions: [i64; 2],
    leg: Leg,
}

impl<'a> Finished<'a> {
    fn new(assignment: &Assignment, row: Queued, record: &'a GameRecord) -> Finished<'a> {
        let entrants = record.transcript.by_color([row.black as usize, row.white as usize]);
        let (tournament, versions) =
            (&assignment.tournament, entrants.map(|entrant| assignment.entrants[entrant].bot.id));
        // A private game is not rated, so a public one like it is no repeat.
        let scope = if tournament.is_private { -tournament.id } else { tournament.pool_id };
        let fingerprint = record.fingerprint(&[scope, versions[0], versions[1]]);
        Finished { row, record, entrants, versions, leg: Leg { result: record.verdict.result, fingerprint } }
    }

    fn is_between_two(&self) -> bool {
        self.versions[0] != self.versions[1]
    }
}

/// For each game, whether it counts in the pool's table.
async fn are_rated(connection: &mut AsyncPgConnection, id: i64, games: &[Finished<'_>]) -> Result<Vec<bool>> {
    let positions: HashSet<_> = games.iter().flat_map(|game| game.entrants).map(|at| at as i32).collect();
    let rated = diesel::sql_query(
        "SELECT position::bigint AS id FROM rated_entrants WHERE tournament_id = $1 AND position = ANY ($2)",
    );
    let rated = rated.bind::<BigInt, _>(id).bind::<Array<Integer>, _>(Vec::from_iter(positions));
    let rated: HashSet<_> = rated.load(connection).await?.into_iter().map(|Id { id }| id as usize).collect();
    let is_rated =
        |game: &Finished<'_>| game.is_between_two() && game.entrants.iter().all(|at| rated.contains(at));
    Ok(games.iter().map(is_rated).collect())
}

impl Store {
    /// Takes the records of the claim's first games, and returns how many were still the claim's to
    /// finish. Doing it twice, or after losing the lease, stores nothing.
    pub async fn finish(
        &self,
        assignment: &Assignment,
        claim: &Claim,
        records: &[GameRecord],
    ) -> Result<usize> {
        let finish = async |connection: &mut AsyncPgConnection| {
            let mut tournament = lock(connection, assignment.tournament.id).await?;
            let records = crate::quotas::logs::admit_claim(connection, assignment, claim, records).await?;
            let records: HashMap<_, _> = claim.games.iter().map(|game| game.id).zip(&*records).collect();
            if let Format::Sprt(_) = tournament.format {
                return in_order::finish(connection, assignment, tournament, claim, &records).await;
            }
            let ids: Vec<_> = records.keys().copied().collect();
            let held = queue::table.filter(queue::id.eq_any(ids)).filter(queue::lease.eq(claim.token));
            let mut rows: Vec<Queued> =
                diesel::delete(held).returning(Queued::as_select()).load(connection).await?;
            rows.sort_by_key(|row| row.number);
            let finished = rows.into_iter().map(|row| {
                let record = records[&row.id];
                Finished::new(assignment, row, record)
            });
            let finished: Vec<_> = finished.collect();
            if !finished.is_empty() {
                store(connection, assignment, &finished).await?;
                count_played(connection, &mut tournament, finished.len()).await?;
                if tournament.queued == 0 {
                    Course::of(connection, tournament).await?.settle(connection).await?;
                }
            }
            Ok::<_, Error>(finished.len())
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, finish).await
    }
}

/// For games that have just left the queue.
async fn store(
    connection: &mut AsyncPgConnection,
    assignment: &Assignment,
    finished: &[Finished<'_>],
) -> Result<()> {
    let (tournament_id, pool_id) = (assignment.tournament.id, assignment.tournament.pool_id);
    let are_rated = are_rated(connection, tournament_id, finished).await?;
    // This locks the pool, so no other worker can store the same games before we have looked.
    let rated = are_rated.iter().filter(|&&is_rated| is_rated).count() as i64;
    diesel::update(pools::table.find(pool_id))
        .set(pools::rated_games.eq(pools::rated_games + rated))
        .execute(connection)
        .await?;
    let evidence = Evidence::weigh(connection, tournament_id, finished, &are_rated).await?;
    let (mut fault_count, mut by_opening, mut usage) =
        (FaultCount::default(), OpeningCount::default(), Usage::default());
    // A bot on the ladder may have become private since the assignment was read.
    let private = match assignment.tournament.is_placement {
        true => private_among(connection, finished.iter().flat_map(|game| game.versions).collect()).await?,
        false => Default::default(),
    };
    let mut rows = Vec::new();
    for ((game, is_rated), &[fingerprint, pair_fingerprint]) in
        finished.iter().zip(are_rated).zip(&evidence.fingerprints)
    {
        let &Finished { row: Queued { id, number, .. }, record, entrants, versions, .. } = game;
        let (transcript, names) =
            (&record.transcript, entrants.map(|entrant| assignment.entrants[entrant].name.as_str()));
        fault_count.add(number as u32, entrants, names, record);
        if !assignment.tournament.conditions.swap2 {
            by_opening.add(number as u32, &transcript.moves[..transcript.opening.into()], record);
        }
        if is_rated {
            usage.count_result(versions, record.verdict.result, &record.verdict.ending.to_string());
        }
        if game.is_between_two() && !assignment.tournament.is_private {
            usage.count_time_and_memory(versions, record);
        }
        let Packed { opening, moves, micros, reports } = Packed::new(transcript);
        rows.push(NewGame {
            id,
            tournament_id,
            number,
            black: entrants[0] as i32,
            white: entrants[1] as i32,
            black_version_id: versions[0],
            white_version_id: versions[1],
            opening,
            moves,
            micros,
            reports,
            logs: pack_logs(transcript),
            result: record.verdict.result.to_string(),
            ending: record.verdict.ending.to_string(),
            reason: record.reason.as_deref(),
            fingerprint,
            pair_fingerprint,
            is_listed: assignment.tournament.lists_games() && !versions.iter().any(|id| private.contains(id)),
            keys: Keys::new(
                assignment.tournament.conditions.variant.game(),
                record.verdict,
                entrants.map(|entrant| Keys::bot(&assignment.entrants[entrant].bot)),
            ),
        });
    }
    diesel::insert_into(games::table).values(rows).execute(connection).await?;
    faults::add(connection, tournament_id, &fault_count).await?;
    openings::add(connection, tournament_id, &by_opening).await?;
    Scope::Tournament(tournament_id).add(connection, &evidence.for_tournament).await?;
    usage.add_to_pool(connection, pool_id, 1).await?;
    Scope::Pool(pool_id).add(connection, &evidence.for_pool).await?;
    let on_show: Vec<_> =
        finished.iter().filter(|game| game.row.on_show).map(|game| Wakeup::Game(game.row.id)).collect();
    Wakeup::send_all(&on_show, connection).await
}
