//! The ladder. Each pushed version has a tournament of its own, its placement, which grows a stage at a time
//! until the version rests.

use std::collections::BTreeMap;

use arena_rules::{Game, Variant};
use arena_tournaments::ladder::{self, Candidate, NARROW_MARGIN};
use arena_tournaments::lifecycle::Event;
use arena_tournaments::{Conditions, Format, Schedule, Tally, house, score_between};
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Double, Integer, Text};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::course::{Course, dequeue};
use super::start::add_entrants;
use super::{Control, Entrant, Status, control, lock, scoreboard, submission};
use crate::bots::{self, versions_by_id};
use crate::games::Id;
use crate::ratings::held::{self, HeldRating, OwnFit};
use crate::ratings::private_among;
use crate::schema::{entrants, tournaments};
use crate::{Result, Store, Version, quotas};

/// Of the versions that it has not met, a stage considers so many above its rating, and as many below.
const NEIGHBOURS: i32 = 16;
/// Of one version in one table. Hiding a bot and publishing it again must not buy games without end.
const MOST_PLACEMENTS: usize = 3;

/// Puts a version on the ladder, unless it is private or has been there under these conditions.
/// Must run in a transaction.
pub(crate) async fn place(
    connection: &mut AsyncPgConnection,
    version: &Version,
    variant: Variant,
) -> Result<Option<i64>> {
    if !private_among(connection, vec![version.id]).await?.is_empty() {
        return Ok(None);
    }
    let plan = ladder::plan(&version.reference(), variant, crate::random::number()? as u32);
    let own = entrants::table.filter(entrants::version_id.eq(version.id)).filter(entrants::position.eq(0));
    let placed = tournaments::table.filter(tournaments::id.eq_any(own.select(entrants::tournament_id)));
    let pool_id = submission::pool_of(connection, plan.conditions).await?;
    let placed = placed.filter(tournaments::is_placement).filter(tournaments::pool_id.eq(pool_id));
    let earlier: Vec<String> = placed.select(tournaments::status).load(connection).await?;
    if earlier.len() >= MOST_PLACEMENTS || earlier.iter().any(|status| status != "cancelled") {
        return Ok(None);
    }
    let mut opponents = Vec::new();
    for bot in house::SIMPLE.iter().filter(|bot| bot.games.contains(&variant.game())) {
        opponents.push(bots::resolve(connection, house::OWNER, bot.name, None, variant.game()).await?);
    }
    quotas::check_queue(connection, version.owner_id, opponents.len() as u32 * ladder::GAMES_WITH_THE_HOUSE)
        .await?;
    let id = submission::insert(connection, version.owner_id, &plan).await?;
    diesel::update(tournaments::table.find(id))
        .set(tournaments::is_placement.eq(true))
        .execute(connection)
        .await?;
    add_entrants(connection, id, 0, &[entrant(version)]).await?;
    let mut course =
        Course { tournament: lock(connection, id).await?, schedule: Schedule::new(Format::Ladder, 1, 2) };
    course.tournament.on(connection, Event::Start).await?;
    challenge(connection, course, &opponents, ladder::GAMES_WITH_THE_HOUSE).await.and(Ok(Some(id)))
}

fn entrant(version: &Version) -> Entrant {
    Entrant { name: version.reference().to_string(), bot: version.clone(), is_by_owner: false, file: None }
}

/// Queues so many games against each of these.
async fn challenge(
    connection: &mut AsyncPgConnection,
    mut course: Course,
    opponents: &[Version],
    games: u32,
) -> Result<()> {
    let (id, known) = (course.tournament.id, course.schedule.game_count());
    let mut field = scoreboard::entrants(connection, id).await?;
    let (present, mut positions) = (field.len(), Vec::new());
    for opponent in opponents {
        positions.push(field.iter().position(|entrant| entrant.bot.id == opponent.id).unwrap_or(field.len()));
        field.extend((positions.last() == Some(&field.len())).then(|| entrant(opponent)));
    }
    add_entrants(connection, id, present, &field[present..]).await?;
    course.schedule.challenge(&positions, games);
    course.enqueue_after(connection, known).await?;
    course.settle(connection).await
}

impl Store {
    /// Gives each version whose last stage is over its next, or lets it rest. Any number of servers may do this at once.
    pub async fn tend_ladder(&self) -> Result<()> {
        let connection = &mut *self.connection().await?;
        for id in with_private_bots(connection).await? {
            connection.transaction(async |connection| leave_out_private_bots(connection, id).await).await?;
        }
        let waiting =
            tournaments::table.filter(tournaments::finished_at.is_null()).filter(tournaments::is_placement);
        let waiting = waiting.filter(tournaments::status.eq("running")).filter(tournaments::queued.eq(0));
        for id in waiting.select(tournaments::id).order(tournaments::id).load(connection).await? {
            connection.transaction(async |connection| next_stage(connection, id).await).await?;
        }
        Ok(())
    }
}

/// The placements of bots that have become private, and those that have games queued against one.
async fn with_private_bots(connection: &mut AsyncPgConnection) -> Result<Vec<i64>> {
    let found = diesel::sql_query(
        "SELECT id FROM tournaments WHERE finished_at IS NULL AND is_placement AND (
             SELECT bool_or(position = 0 OR EXISTS (
                 SELECT FROM queue WHERE tournament_id = tournaments.id AND position IN (black, white)))
             FROM entrants WHERE tournament_id = tournaments.id
                 AND (SELECT is_unlisted FROM versions JOIN bots ON bots.id = bot_id WHERE versions.id = version_id))",
    );
    Ok(found.load(connection).await?.into_iter().map(|Id { id }| id).collect())
}

/// A private bot's own placement is cancelled, so that it is placed again if it is published.
async fn leave_out_private_bots(connection: &mut AsyncPgConnection, id: i64) -> Result<()> {
    let mut tournament = lock(connection, id).await?;
    if tournament.finished_at.is_some() {
        return Ok(());
    }
    let field = scoreboard::entrants(connection, id).await?;
    if field[0].bot.is_private {
        return control::obey(connection, tournament, &Control::Cancel).await.map(drop);
    }
    for position in (0..field.len()).filter(|&position| field[position].bot.is_private) {
        dequeue(connection, &mut tournament, Some(position)).await?;
    }
    Course::of(connection, tournament).await?.settle(connection).await
}

async fn next_stage(connection: &mut AsyncPgConnection, id: i64) -> Result<()> {
    let tournament = lock(connection, id).await?;
    if (tournament.status, tournament.queued) != (Status::Running, 0) {
        return Ok(());
    }
    let (pool_id, conditions, played) = (tournament.pool_id, tournament.conditions, tournament.played);
    let (version, game) =
        (scoreboard::entrants(connection, id).await?.remove(0).bot, conditions.variant.game());
    let OwnFit { row, tally, news } = OwnFit::of(connection, pool_id, &conditions, version.id).await?;
    held::hold(connection, pool_id, &news).await?;
    let mut course = Course::of(connection, tournament).await?;
    if let Some(row) = row
        && is_active(connection, version.id, game).await?
    {
        if let Some(level) = next_level(connection, &version, game, &tally).await? {
            return challenge(connection, course, &[level], ladder::GAMES_WITH_THE_HOUSE).await;
        }
        let own = HeldRating::of(version.id, &row);
        let (ids, candidates): (Vec<_>, Vec<_>) =
            candidates(connection, pool_id, &conditions, own, &tally).await?.into_iter().unzip();
        if let Some(chosen) = ladder::next_opponents(own.estimate(), played as u32, &candidates) {
            let found = versions_by_id(connection, chosen.iter().map(|&place| ids[place]).collect()).await?;
            let opponents =
                chosen.iter().filter_map(|&place| found.iter().find(|found| found.id == ids[place]));
            let opponents: Vec<_> = opponents.cloned().collect();
            return challenge(connection, course, &opponents, 2).await;
        }
    }
    course.tournament.on(connection, Event::Rest).await.map(drop)
}

/// By their ids: the pinned bots, and the active versions that it has met or that are nearest to it.
async fn candidates(
    connection: &mut AsyncPgConnection,
    pool_id: i64,
    conditions: &Conditions,
    own: HeldRating,
    tally: &Tally,
) -> Result<BTreeMap<i64, Candidate>> {
    let active = format!(
        "SELECT * FROM ladder_ratings WHERE pool_id = $3 AND version_id <> $2 AND {IS_ACTIVE}
            AND NOT (SELECT is_slow FROM versions WHERE id = version_id)"
    );
    let mut ratings: Vec<HeldRating> = diesel::sql_query(format!(
        "({active} AND elo >= $4 ORDER BY elo LIMIT $5) UNION ({active} AND elo < $4 ORDER BY elo DESC LIMIT $5)
         UNION ({active} AND version_id = ANY ($6))"
    ))
    .bind::<Text, _>(conditions.variant.game().name())
    .bind::<BigInt, _>(own.version_id)
    .bind::<BigInt, _>(pool_id)
    .bind::<Double, _>(own.elo)
    .bind::<Integer, _>(NEIGHBOURS)
    .bind::<Array<BigInt>, _>(tally.keys().flatten().map(|&id| id as i64).collect::<Vec<_>>())
    .load(connection)
    .await?;
    for pin in house::pins(conditions) {
        let bot = bots::resolve(connection, house::OWNER, &pin.bot, None, conditions.variant.game()).await?;
        // As sure as a version at rest, or else one opponent would get all the games.
        ratings.push(HeldRating { version_id: bot.id, elo: pin.elo, margin: NARROW_MARGIN });
    }
    let candidate = |other: HeldRating| {
        let games = score_between(tally, own.version_id as usize, other.version_id as usize).iter().sum();
        (other.version_id, Candidate { rating: other.estimate(), games })
    };
    let mut by_id = BTreeMap::new();
    by_id.extend(ratings.into_iter().map(candidate));
    by_id.remove(&own.version_id);
    Ok(by_id)
}

/// The weakest level that the version has not met, if it has beaten every house bot below that.
async fn next_level(
    connection: &mut AsyncPgConnection,
    version: &Version,
    game: Game,
    tally: &Tally,
) -> Result<Option<Version>> {
    for bot in house::all().filter(|bot| bot.games.contains(&game)) {
        let rung = bots::resolve(connection, house::OWNER, bot.name, None, game).await?;
        match score_between(tally, version.id as usize, rung.id as usize) {
            [0, 0, 0] if house::LEVELS.contains(&bot.name) => return Ok(Some(rung)),
            [wins, _, losses] if wins > losses => {}
            _ => break,
        }
    }
    Ok(None)
}

/// In SQL: `version_id` is a listed bot's latest version for the game `$1`.
const IS_ACTIVE: &str = "(SELECT $1 = ANY (games) AND NOT (is_retired OR is_unlisted OR is_banned) AND NOT EXISTS (
        SELECT FROM versions AS later
        WHERE later.bot_id = versions.bot_id AND later.number > versions.number AND $1 = ANY (later.games))
    FROM versions JOIN bots ON bots.id = bot_id JOIN users ON users.id = owner_id WHERE versions.id = version_id)";

async fn is_active(connection: &mut AsyncPgConnection, version_id: i64, game: Game) -> Result<bool> {
    let query = format!("SELECT version_id AS id FROM (SELECT $2 AS version_id) AS own WHERE {IS_ACTIVE}");
    let query = diesel::sql_query(query).bind::<Text, _>(game.name()).bind::<BigInt, _>(version_id);
    Ok(!query.load::<Id>(connection).await?.is_empty())
}
