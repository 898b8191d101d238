//! From a plan to rows: the tournament, its entrants and its whole schedule, in one transaction.

use std::collections::{HashMap, HashSet};

use arena_rules::Move;
use arena_sandbox::METER_VERSION;
use arena_tournaments::plan::{Entry, Plan};
use arena_tournaments::{BotRef, Fixture, distinct_names, house};
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel::sql_types::{Array, BigInt, Bytea, Integer};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};

use crate::schema::{entrants, pools, tournaments};
use crate::{Error, Result, Store, User, Version, Wakeup, bots, names, quotas, users};

const GAMES_PER_INSERT: usize = 20_000;

impl Store {
    /// Queues a tournament, and returns its id. `modules` holds the checked bytes of each bot that
    /// the plan names by a path; those become the organizer's bots.
    pub async fn create_tournament(
        &self,
        organizer: &User,
        plan: &Plan,
        modules: &HashMap<String, Vec<u8>>,
    ) -> Result<i64> {
        self.connection()
            .await?
            .transaction(async |connection| create(connection, organizer, plan, modules).await)
            .await
    }

    /// Queues a tournament of the house's own, unless one of this name is still running.
    pub async fn keep_house_tournament_running(&self, plan: &Plan) -> Result<()> {
        let mut connection = self.connection().await?;
        connection
            .transaction(async |connection| {
                connection
                    .batch_execute("SELECT pg_advisory_xact_lock(hashtext('arena house tournaments'))")
                    .await?;
                let house = users::find_or_create(connection, house::OWNER).await?;
                let playable = pools::table.filter(pools::meter_version.eq(METER_VERSION)).select(pools::id);
                let running = tournaments::table
                    .filter(tournaments::pool_id.eq_any(playable))
                    .filter(tournaments::finished_at.is_null())
                    .filter(tournaments::organizer_id.eq(house.id).and(tournaments::name.eq(&plan.name)));
                if !diesel::select(exists(running)).get_result::<bool>(connection).await? {
                    create(connection, &house, plan, &HashMap::new()).await?;
                }
                Ok(())
            })
            .await
    }
}

/// Queues the version's placement, unless it has had one under these conditions. Must run in a transaction.
pub(crate) async fn place(
    connection: &mut AsyncPgConnection,
    owner: &User,
    version: &Version,
    plan: &Plan,
) -> Result<Option<i64>> {
    let entered = entrants::table.filter(entrants::version_id.eq(version.id)).select(entrants::tournament_id);
    let placed = tournaments::table.filter(tournaments::id.eq_any(entered)).filter(tournaments::is_placement);
    let placed = placed.filter(tournaments::pool_id.eq(pool_of(connection, plan).await?));
    if diesel::select(exists(placed)).get_result(connection).await? {
        return Ok(None);
    }
    let id = create(connection, owner, plan, &HashMap::new()).await?;
    diesel::update(tournaments::table.find(id))
        .set(tournaments::is_placement.eq(true))
        .execute(connection)
        .await?;
    Ok(Some(id))
}

async fn create(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    plan: &Plan,
    modules: &HashMap<String, Vec<u8>>,
) -> Result<i64> {
    let versions = entered_versions(connection, organizer, plan, modules).await?;
    quotas::check_queue(connection, organizer, plan.schedule.game_count()).await?;
    let row = (
        tournaments::name.eq(&plan.name),
        tournaments::organizer_id.eq(organizer.id),
        tournaments::pool_id.eq(pool_of(connection, plan).await?),
        tournaments::seed.eq(plan.seed.cast_signed()),
        tournaments::games_per_pair.eq(plan.games_per_pair as i32),
        tournaments::pace_micros.eq(plan.pace.map(|pace| pace.0.as_micros() as i64)),
        tournaments::warnings.eq(&plan.warnings),
        tournaments::game_count.eq(plan.schedule.game_count() as i32),
    );
    let id = diesel::insert_into(tournaments::table)
        .values(row)
        .returning(tournaments::id)
        .get_result(connection)
        .await?;

    let names = distinct_names(plan.bots.iter().zip(&versions).map(|(entry, version)| match entry.bot {
        BotRef::Named { version: Some(_), .. } => version.reference().to_string(),
        _ => version.bot(),
    }));
    let rows = (0..).zip(names).zip(&versions).map(|((position, name), version)| {
        (
            entrants::tournament_id.eq(id),
            entrants::position.eq(position),
            entrants::name.eq(name),
            entrants::version_id.eq(version.id),
        )
    });
    diesel::insert_into(entrants::table).values(rows.collect::<Vec<_>>()).execute(connection).await?;

    let mut fixtures = plan.schedule.fixtures().peekable();
    while fixtures.peek().is_some() {
        let some: Vec<_> = fixtures.by_ref().take(GAMES_PER_INSERT).collect();
        enqueue(connection, id, plan, &some).await?;
    }
    Wakeup::Queue.send(connection).await?;
    Ok(id)
}

async fn entered_versions(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    plan: &Plan,
    modules: &HashMap<String, Vec<u8>>,
) -> Result<Vec<Version>> {
    let game = plan.conditions.variant.game();
    let file_names = names_for_files(&plan.bots);
    let mut versions = Vec::new();
    for entry in &plan.bots {
        entry.check_for_server().map_err(Error::Invalid)?;
        versions.push(match &entry.bot {
            BotRef::Exec(_) => return Err(Error::internal("a native engine passed for a server's bot")),
            BotRef::Named { owner, name, version } => {
                bots::resolve(connection, owner, name, *version, game).await?
            }
            BotRef::File(path) => {
                let module = modules
                    .get(path)
                    .ok_or_else(|| Error::Invalid(format!("{path} was not sent with the tournament")))?;
                bots::push(connection, organizer, &file_names[path.as_str()], &[game], module).await?.version
            }
        });
    }
    Ok(versions)
}

/// Each file is named after its stem, with its folder too where stems clash (`ada/bot.wasm`, `bo/bot.wasm`).
fn names_for_files(bots: &[Entry]) -> HashMap<&str, String> {
    let mut paths: Vec<_> = bots.iter().filter_map(|entry| entry.bot.path()).collect();
    paths.sort_unstable();
    paths.dedup();
    let stem = |path: &str| names::key(&names::from_path(path, 1));
    let mut users_of_stem = HashMap::<_, usize>::new();
    paths.iter().for_each(|path| *users_of_stem.entry(stem(path)).or_default() += 1);
    let mut taken = HashSet::new();
    let named = paths.into_iter().filter_map(|path| {
        let name = names::from_path(path, users_of_stem[&stem(path)].min(2));
        let mut candidates = std::iter::once(name.clone()).chain((2..).map(|copy| format!("{name}-{copy}")));
        Some((path, candidates.find(|candidate| taken.insert(names::key(candidate)))?))
    });
    named.collect()
}

async fn pool_of(connection: &mut AsyncPgConnection, plan: &Plan) -> Result<i64> {
    let conditions = serde_json::to_value(plan.conditions).map_err(Error::internal)?;
    let (is_alike, is_ours) = (pools::conditions.eq(&conditions), pools::meter_version.eq(METER_VERSION));
    diesel::insert_into(pools::table)
        .values((is_alike, is_ours))
        .on_conflict_do_nothing()
        .execute(connection)
        .await?;
    Ok(pools::table.filter(is_alike.and(is_ours)).select(pools::id).first(connection).await?)
}

async fn enqueue(
    connection: &mut AsyncPgConnection,
    tournament_id: i64,
    plan: &Plan,
    fixtures: &[Fixture],
) -> Result<()> {
    let column = |value: fn(&Fixture) -> i32| fixtures.iter().map(value).collect::<Vec<_>>();
    diesel::sql_query(
        "INSERT INTO queue (tournament_id, number, black, white, opening, moves)
         SELECT $1, number, black, white, length(moves) / 2, moves
         FROM unnest($2, $3, $4, $5) AS fixture (number, black, white, moves)",
    )
    .bind::<BigInt, _>(tournament_id)
    .bind::<Array<Integer>, _>(column(|fixture| fixture.number as i32))
    .bind::<Array<Integer>, _>(column(|fixture| fixture.entrants[0] as i32))
    .bind::<Array<Integer>, _>(column(|fixture| fixture.entrants[1] as i32))
    .bind::<Array<Bytea>, _>(
        fixtures.iter().map(|fixture| Move::pack(plan.opening(fixture))).collect::<Vec<_>>(),
    )
    .execute(connection)
    .await?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn different_files_never_share_a_name() {
        let paths = ["./mine.wasm", "./mine.wasm", "ada/bot.wasm", "bo/Bot.wasm", "old/ada/bot.wasm"];
        let bots = paths.map(|path| BotRef::File(path.into()).into());
        assert_eq!(
            paths.map(|path| names_for_files(&bots)[path].clone()),
            ["mine", "mine", "ada-bot", "bo-Bot", "ada-bot-2"]
        );
    }
}
