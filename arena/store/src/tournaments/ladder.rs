//! The ladder. Each pushed version has a tournament of its own, its placement, which grows a stage at a time
//! until the version rests.

use std::collections::{BTreeMap, HashSet};

use arena_rules::{Game, Variant};
use arena_tournaments::ladder::{self, Candidate};
use arena_tournaments::{Format, Schedule, Tally, house, score_between};
use diesel::dsl::{exists, now};
use diesel::prelude::*;
use diesel::sql_types::Text;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::course::Course;
use super::start::add_entrants;
use super::{Entrant, Status, lock, scoreboard, submission};
use crate::bots::{self, versions_by_id};
use crate::games::Id;
use crate::ratings::PoolFit;
use crate::schema::{entrants, tournaments};
use crate::totals::Scope;
use crate::{Result, Store, Version, quotas};

/// Puts a version on the ladder, unless it has been there under these conditions. Must run in a transaction.
pub(crate) async fn place(
    connection: &mut AsyncPgConnection,
    version: &Version,
    variant: Variant,
) -> Result<Option<i64>> {
    let plan = ladder::plan(&version.reference(), variant, crate::random::number()? as u32);
    let own = entrants::table.filter(entrants::version_id.eq(version.id)).filter(entrants::position.eq(0));
    let placed = tournaments::table.filter(tournaments::id.eq_any(own.select(entrants::tournament_id)));
    let pool_id = submission::pool_of(connection, plan.conditions).await?;
    let placed = placed.filter(tournaments::is_placement).filter(tournaments::pool_id.eq(pool_id));
    if diesel::select(exists(placed)).get_result(connection).await? {
        return Ok(None);
    }
    let mut opponents = Vec::new();
    for bot in house::SIMPLE.iter().filter(|bot| bot.games.contains(&variant.game())) {
        opponents.push(bots::resolve(connection, house::OWNER, bot.name, None, variant.game()).await?);
    }
    quotas::check_queue(connection, version.owner_id, opponents.len() as u32 * ladder::GAMES_WITH_THE_HOUSE)
        .await?;
    let id = submission::insert(connection, version.owner_id, &plan).await?;
    let started = (tournaments::is_placement.eq(true), tournaments::started_at.eq(now));
    diesel::update(tournaments::table.find(id)).set(started).execute(connection).await?;
    add_entrants(connection, id, 0, &[entrant(version)]).await?;
    let mut course =
        Course { tournament: lock(connection, id).await?, schedule: Schedule::new(Format::Ladder, 1, 2) };
    course.tournament.status = Status::Running;
    challenge(connection, course, &opponents, ladder::GAMES_WITH_THE_HOUSE).await.and(Ok(Some(id)))
}

fn entrant(version: &Version) -> Entrant {
    Entrant { name: version.reference().to_string(), bot: version.clone() }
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
        let waiting =
            tournaments::table.filter(tournaments::finished_at.is_null()).filter(tournaments::is_placement);
        let waiting = waiting.filter(tournaments::status.eq("running")).filter(tournaments::queued.eq(0));
        let waiting = waiting.select((tournaments::pool_id, tournaments::id, tournaments::played));
        let mut by_pool = BTreeMap::<i64, Vec<(i64, i32)>>::new();
        for (pool_id, id, played) in waiting.load(&mut self.connection().await?).await? {
            by_pool.entry(pool_id).or_default().push((id, played));
        }
        for (pool_id, placements) in by_pool {
            let fit = self.current_fit(pool_id).await?;
            let connection = &mut *self.connection().await?;
            for (id, played) in placements {
                connection
                    .transaction(async |connection| next_stage(connection, id, played, &fit).await)
                    .await?;
            }
        }
        Ok(())
    }
}

/// `fit` knows of its first `played` games.
async fn next_stage(connection: &mut AsyncPgConnection, id: i64, played: i32, fit: &PoolFit) -> Result<()> {
    let tournament = lock(connection, id).await?;
    if (tournament.status, tournament.queued, tournament.played) != (Status::Running, 0, played) {
        return Ok(());
    }
    let version = scoreboard::entrants(connection, id).await?.remove(0).bot;
    let active = active_versions(connection, tournament.conditions.variant).await?;
    let tally = Scope::Pool(tournament.pool_id).tally_of(connection, version.id).await?;
    if active.contains(&version.id)
        && let Some(level) =
            next_level(connection, &version, tournament.conditions.variant.game(), &tally).await?
    {
        let course = Course::of(connection, tournament).await?;
        return challenge(connection, course, &[level], ladder::GAMES_WITH_THE_HOUSE).await;
    }
    let own = fit.row(version.id).filter(|_| active.contains(&version.id));
    let (ids, candidates): (Vec<_>, Vec<_>) = fit
        .rows()
        .filter(|&(id, row)| {
            id != version.id && own.is_some_and(|own| own.group == row.group) && active.contains(&id)
        })
        .map(|(id, rating)| {
            let games = score_between(&tally, version.id as usize, id as usize).iter().sum();
            (id, Candidate { rating, games })
        })
        .unzip();
    let mut course = Course::of(connection, tournament).await?;
    match own.and_then(|own| ladder::next_opponents(own, played as u32, &candidates)) {
        Some(chosen) => {
            let found = versions_by_id(connection, chosen.iter().map(|&place| ids[place]).collect()).await?;
            let opponents =
                chosen.iter().filter_map(|&place| found.iter().find(|found| found.id == ids[place]));
            let opponents: Vec<_> = opponents.cloned().collect();
            challenge(connection, course, &opponents, 2).await
        }
        None => {
            course.tournament.status = Status::Finished;
            course.settle(connection).await
        }
    }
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

/// Each listed bot's latest version for this game.
async fn active_versions(connection: &mut AsyncPgConnection, variant: Variant) -> Result<HashSet<i64>> {
    let latest = diesel::sql_query(
        "SELECT DISTINCT ON (bot_id) named_versions.id FROM named_versions JOIN users ON users.id = owner_id
         WHERE $1 = ANY (games) AND NOT is_retired AND NOT is_banned ORDER BY bot_id, number DESC",
    );
    let rows: Vec<Id> = latest.bind::<Text, _>(variant.game().name()).load(connection).await?;
    Ok(rows.into_iter().map(|row| row.id).collect())
}
