//! The start, which freezes the entrants' versions and queues the first stage.

use arena_sdk::Rng;
use arena_tournaments::plan::{MAX_GAMES, TimeOfDay};
use arena_tournaments::{Format, Schedule};
use chrono::{DateTime, Utc};
use diesel::dsl::{exists, now};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::course::{Course, set_status};
use super::{Entrant, Status, Tournament, entries, lock, meters, setup};
use crate::games::Id;
use crate::schema::{entrants, tournaments};
use crate::{Error, Refusal, Result, Store, quotas, random};

impl Store {
    /// Starts those whose time has come. One that cannot start is paused, or if nightly skips the night, and
    /// says why. Any number of servers may do this at once.
    pub async fn start_due_tournaments(&self) -> Result<()> {
        let due = tournaments::table
            .filter(tournaments::status.eq("scheduled"))
            .filter(tournaments::starts_at.le(now));
        let connection = &mut *self.connection().await?;
        for id in due.select(tournaments::id).order(tournaments::starts_at).load(connection).await? {
            connection.transaction(async |connection| start_if_due(connection, id).await).await?;
        }
        Ok(())
    }
}

async fn start_if_due(connection: &mut AsyncPgConnection, id: i64) -> Result<()> {
    let (tournament, present) = (lock(connection, id).await?, Utc::now());
    let is_due = |&at: &DateTime<Utc>| at <= present && tournament.status == Status::Scheduled;
    let Some(due_at) = tournament.starts_at.filter(is_due) else { return Ok(()) };
    let nightly = time_of_day(&tournament)?;
    // Nobody gains by a late start, but a nightly one takes what is new.
    let frozen_at = if nightly.is_some() { present } else { due_at };
    let hitch =
        match connection.transaction(async |connection| start(connection, tournament, frozen_at).await).await
        {
            Ok(_) => None,
            Err(cause @ (Error::Refused(_) | Error::Invalid(_))) => Some(cause.to_string()),
            Err(error) => return Err(error),
        };
    let starts_at = tournaments::starts_at.eq(nightly.map_or(due_at, |time| time.next_after(present)));
    let row = diesel::update(tournaments::table.find(id));
    row.set((starts_at, tournaments::hitch.eq(&hitch))).execute(connection).await?;
    if hitch.is_some() && nightly.is_none() {
        set_status(connection, id, Status::Paused).await?;
    }
    Ok(())
}

/// For one that was paused before its start. If that has passed it is due now, or if nightly, the next night.
pub(super) async fn resume_waiting(
    connection: &mut AsyncPgConnection,
    tournament: &Tournament,
) -> Result<()> {
    let earliest = time_of_day(tournament)?.map_or(Utc::now(), |time| time.next_after(Utc::now()));
    let starts_at = tournaments::starts_at.eq(tournament.starts_at.map(|moment| moment.max(earliest)));
    diesel::update(tournaments::table.find(tournament.id)).set(starts_at).execute(connection).await?;
    set_status(connection, tournament.id, Status::Scheduled).await
}

fn time_of_day(tournament: &Tournament) -> Result<Option<TimeOfDay>> {
    tournament.nightly.as_deref().map(str::parse).transpose().map_err(Error::internal)
}

/// Starts a locked tournament, or a copy of a nightly one, with the versions of that moment. Returns its id.
pub(super) async fn start(
    connection: &mut AsyncPgConnection,
    mut tournament: Tournament,
    frozen_at: DateTime<Utc>,
) -> Result<i64> {
    meters::bring_up_to_date(connection, &mut tournament).await?;
    let (mut field, listed) = entries::field(connection, &tournament, frozen_at).await?;
    if let Some(time) = time_of_day(&tournament)? {
        let id = copy_for_tonight(connection, &tournament, time).await?;
        tournament = lock(connection, id).await?;
    }
    // The order is the seeding, which must not reward entering early.
    let mut lot = Rng::new(tournament.seed);
    field[listed..].sort_by_cached_key(|_| lot.next_u64());
    let (id, games) = (tournament.id, tournament.games_per_pair as u32);
    match Schedule::most_games(tournament.format, field.len(), games) {
        0 => return Err(Refusal::TooFewEntrants { count: field.len() }.into()),
        most if most > MAX_GAMES.into() => return Err(Refusal::TournamentIsFull.into()),
        _ => {}
    }
    let schedule = Schedule::new(tournament.format, field.len(), games);
    quotas::check_queue(
        connection,
        tournament.organizer_id,
        schedule.game_count() + schedule.games_to_come(),
    )
    .await?;
    add_entrants(connection, id, 0, &field).await?;
    let mut warnings = tournament.warnings.clone();
    if tournament.bots_per_owner.is_some() {
        let openings = setup::openings(connection, id).await?;
        warnings.extend(openings.shortage(tournament.conditions.variant, &schedule));
    }
    if let (Format::Swiss { rounds: Some(asked) }, Format::Swiss { rounds: Some(rounds) }) =
        (tournament.format, schedule.format())
        && rounds < asked
    {
        warnings.push(format!("{} bots can play only {rounds} of the {asked} rounds.", field.len()));
    }
    let started = (tournaments::started_at.eq(now), tournaments::hitch.eq(None::<String>));
    diesel::update(tournaments::table.find(id))
        .set((started, tournaments::warnings.eq(warnings)))
        .execute(connection)
        .await?;
    let mut course = Course { tournament: Tournament { status: Status::Running, ..tournament }, schedule };
    course.enqueue_after(connection, 0).await?;
    course.settle(connection).await.and(Ok(id))
}

/// At the positions from `first`.
pub(super) async fn add_entrants(
    connection: &mut AsyncPgConnection,
    id: i64,
    first: usize,
    field: &[Entrant],
) -> Result<()> {
    let rows = (first as i32..).zip(field).map(|(position, entrant)| {
        (
            entrants::tournament_id.eq(id),
            entrants::position.eq(position),
            entrants::name.eq(entrant.name.clone()),
            entrants::version_id.eq(entrant.bot.id),
        )
    });
    diesel::insert_into(entrants::table).values(rows.collect::<Vec<_>>()).execute(connection).await?;
    Ok(())
}

async fn copy_for_tonight(
    connection: &mut AsyncPgConnection,
    series: &Tournament,
    time: TimeOfDay,
) -> Result<i64> {
    // One that an older meter left may never end.
    let unfinished = tournaments::table
        .filter(tournaments::series_id.eq(series.id).and(tournaments::pool_id.eq(series.pool_id)))
        .filter(tournaments::finished_at.is_null());
    if diesel::select(exists(unfinished)).get_result(connection).await? {
        return Err(Refusal::LastNightUnfinished.into());
    }
    let copy = diesel::sql_query(
        "WITH copy AS (
            INSERT INTO tournaments (series_id, name, seed, status, game_count, organizer_id, pool_id, format,
                games_per_pair, pace_micros, warnings, bots_per_owner, is_private, is_secret)
            SELECT id, $2, CASE WHEN is_seed_given THEN seed ELSE $3 END, 'scheduled', 0, organizer_id, pool_id, format,
                games_per_pair, pace_micros, warnings, bots_per_owner, is_private, is_secret
            FROM tournaments JOIN setups ON tournament_id = id WHERE id = $1 RETURNING id
        )
        INSERT INTO setups (tournament_id, opening_source, openings, is_seed_given, anchor, anchor_elo)
        SELECT id, opening_source, openings, is_seed_given, anchor, anchor_elo FROM copy, setups WHERE tournament_id = $1
        RETURNING tournament_id AS id",
    )
    .bind::<BigInt, _>(series.id)
    .bind::<Text, _>(format!("{} {}", series.name, time.day_of(Utc::now())))
    .bind::<BigInt, _>(i64::from(random::number()? as u32));
    Ok(copy.get_result::<Id>(connection).await?.id)
}
