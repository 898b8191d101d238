//! The start, which freezes the entrants' versions and queues the first stage.

use arena_sdk::Rng;
use arena_tournaments::lifecycle::{Event, Task};
use arena_tournaments::plan::{MAX_GAMES, Start, TimeOfDay};
use arena_tournaments::{Format, Schedule};
use chrono::{DateTime, Utc};
use diesel::dsl::{exists, now};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::course::Course;
use super::{Entrant, Tournament, entries, lock, meters, setup};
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
    let (mut tournament, present) = (lock(connection, id).await?, Utc::now());
    let Some(due_at) = tournament.starts_at.filter(|&at| at <= present) else { return Ok(()) };
    let (nightly, mut starting) = (time_of_day(&tournament)?, tournament.clone());
    // Nobody gains by a late start, but a nightly one takes what is new.
    let moment = if nightly.is_some() { present } else { due_at };
    let start = async |connection: &mut AsyncPgConnection| match starting.on(connection, Event::Due).await? {
        Some(Task::Begin) => begin(connection, starting, moment).await.map(Some),
        _ => Ok(None),
    };
    let hitch = match connection.transaction(start).await {
        Ok(None) => return Ok(()),
        Ok(Some(_)) => None,
        Err(cause @ (Error::Refused(_) | Error::Invalid(_))) => Some(cause.to_string()),
        Err(error) => return Err(error),
    };
    let starts_at = tournaments::starts_at.eq(nightly.map_or(due_at, |time| time.next_after(present)));
    let row = diesel::update(tournaments::table.find(id));
    row.set((starts_at, tournaments::hitch.eq(&hitch))).execute(connection).await?;
    if hitch.is_some() {
        tournament.on(connection, Event::CannotStart).await?;
    }
    Ok(())
}

/// If its start has passed it is due now, or if nightly, the next night. Entries that have closed stay closed.
pub(super) async fn postpone(connection: &mut AsyncPgConnection, tournament: &Tournament) -> Result<()> {
    let earliest = time_of_day(tournament)?.map_or(Utc::now(), |time| time.next_after(Utc::now()));
    let starts_at = tournaments::starts_at.eq(tournament.starts_at.map(|moment| moment.max(earliest)));
    let deadline =
        tournaments::deadline.eq(tournament.deadline.or(tournament.closes_at().filter(|&at| at < earliest)));
    diesel::update(tournaments::table.find(tournament.id))
        .set((starts_at, deadline))
        .execute(connection)
        .await?;
    Ok(())
}

pub(super) fn time_of_day(tournament: &Tournament) -> Result<Option<TimeOfDay>> {
    tournament.nightly.as_deref().map(str::parse).transpose().map_err(Error::internal)
}

/// `starts_at` and `nightly`.
pub(super) fn columns(start: Start) -> (Option<DateTime<Utc>>, Option<String>) {
    match start {
        Start::Now | Start::Manual => (None, None),
        Start::At(moment) => (Some(moment), None),
        Start::Nightly(time) => (Some(time.next_after(Utc::now())), Some(time.to_string())),
    }
}

/// [`Task::Begin`], as of that moment. Returns the id of the tournament that plays.
pub(super) async fn begin(
    connection: &mut AsyncPgConnection,
    mut tournament: Tournament,
    moment: DateTime<Utc>,
) -> Result<i64> {
    meters::bring_up_to_date(connection, &mut tournament).await?;
    let entries = entries::field(connection, &tournament, moment).await?;
    let listed = entries.iter().filter(|entry| entry.is_listed).count();
    let mut field: Vec<_> = entries.into_iter().map(|entry| entry.entrant).collect();
    if let Some(time) = time_of_day(&tournament)? {
        let id = copy_for_tonight(connection, &tournament, time).await?;
        tournament = lock(connection, id).await?;
        tournament.on(connection, Event::Start).await?;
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
    diesel::update(tournaments::table.find(id))
        .set((tournaments::hitch.eq(None::<String>), tournaments::warnings.eq(warnings)))
        .execute(connection)
        .await?;
    let mut course = Course { tournament, schedule };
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
            entrants::is_by_owner.eq(entrant.is_by_owner),
            entrants::file.eq(entrant.file.clone()),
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
