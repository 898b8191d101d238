//! From a plan to rows: the tournament, its entries and, if it starts now, its first games, in one transaction.

use std::collections::{HashMap, HashSet};

use arena_sandbox::METER_VERSION;
use arena_tournaments::plan::{Entry, Plan, Start};
use arena_tournaments::{BotRef, Conditions, Schedule, house};
use chrono::Utc;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};

use super::{entries, lock, roster, setup, start};
use crate::schema::{pools, submissions, tournaments};
use crate::{Error, Refusal, Result, Store, User, Version, bots, names, quotas, users};

const MAX_KEY_BYTES: usize = 255;

/// An idempotency key, with a hash of all that was sent under it.
#[derive(Clone, Debug)]
pub struct Request {
    pub key: String,
    pub digest: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Submitted {
    pub id: i64,
    /// False if an earlier request with the same key made it.
    pub is_new: bool,
}

impl Store {
    /// `modules` holds the checked bytes of each bot that the plan names by a path; those become the
    /// organizer's bots.
    pub async fn create_tournament(
        &self,
        organizer: &User,
        plan: &Plan,
        modules: &HashMap<String, Vec<u8>>,
        request: Option<&Request>,
    ) -> Result<Submitted> {
        let submit = async |connection: &mut AsyncPgConnection| {
            if let Some(request) = request {
                let turn = diesel::sql_query("SELECT pg_advisory_xact_lock(hashtextextended($1, $2))");
                turn.bind::<Text, _>(checked_key(request)?)
                    .bind::<BigInt, _>(organizer.id)
                    .execute(connection)
                    .await?;
                if let Some(id) = made_by(connection, organizer, request).await? {
                    return Ok(Submitted { id, is_new: false });
                }
            }
            let id = create(connection, organizer, plan, modules).await?;
            if let Some(Request { key, digest }) = request {
                let sent = (submissions::key.eq(key), submissions::digest.eq(digest));
                let row =
                    (submissions::organizer_id.eq(organizer.id), sent, submissions::tournament_id.eq(id));
                diesel::insert_into(submissions::table).values(row).execute(connection).await?;
            }
            Ok(Submitted { id, is_new: true })
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, submit).await
    }

    /// The tournament that this request has already made. Asking first saves checking its files again.
    pub async fn tournament_made_by(&self, organizer: &User, request: &Request) -> Result<Option<i64>> {
        made_by(&mut *self.connection().await?, organizer, request).await
    }

    /// Refuses what [`Store::create_tournament`] would, and stores nothing.
    pub async fn check_tournament(
        &self,
        organizer: &User,
        plan: &Plan,
        modules: &HashMap<String, Vec<u8>>,
    ) -> Result<()> {
        let rehearse = async |connection: &mut AsyncPgConnection| {
            connection.batch_execute("SAVEPOINT rehearsal").await?;
            register(connection, organizer, plan, modules).await?;
            let games = Schedule::most_games(plan.format, plan.bots.len(), plan.games_per_pair);
            quotas::check_queue(connection, organizer.id, games as u32).await?;
            Ok(connection.batch_execute("ROLLBACK TO rehearsal").await?)
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, rehearse).await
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

fn checked_key(request: &Request) -> Result<&str> {
    let key = &request.key;
    if (1..=MAX_KEY_BYTES).contains(&key.len()) && !key.contains(char::is_control) {
        return Ok(key);
    }
    Err(Error::Invalid(format!("an idempotency key is one line of 1 to {MAX_KEY_BYTES} bytes")))
}

async fn made_by(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    request: &Request,
) -> Result<Option<i64>> {
    let earlier = submissions::table.find((organizer.id, checked_key(request)?));
    let earlier = earlier.select((submissions::tournament_id, submissions::digest));
    match earlier.first::<(i64, String)>(connection).await.optional()? {
        Some((id, digest)) if digest != request.digest => Err(Refusal::KeyReused { id }.into()),
        found => Ok(found.map(|(id, _)| id)),
    }
}

async fn create(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    plan: &Plan,
    modules: &HashMap<String, Vec<u8>>,
) -> Result<i64> {
    let id = register(connection, organizer, plan, modules).await?;
    if plan.hosting.start == Start::Now {
        let tournament = lock(connection, id).await?;
        start::start(connection, tournament, Utc::now()).await?;
    }
    Ok(id)
}

/// Stores it as scheduled, with its entries and roster.
async fn register(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    plan: &Plan,
    modules: &HashMap<String, Vec<u8>>,
) -> Result<i64> {
    let start = if let Start::At(moment) = plan.hosting.start { Some(moment) } else { None };
    for (key, moment) in [("deadline", plan.hosting.deadline), ("start", start)] {
        if let Some(moment) = moment.filter(|&moment| moment < Utc::now()) {
            return Err(Error::Invalid(format!(
                "`{key}`: {moment} has passed; give a later time, or check the zone"
            )));
        }
    }
    let versions = entered_versions(connection, organizer, plan, modules).await?;
    let id = insert(connection, organizer.id, plan).await?;
    let named = plan.bots.iter().map(|entry| &entry.bot);
    entries::insert(connection, id, &versions.into_iter().zip(named).collect::<Vec<_>>(), true).await?;
    roster::insert(connection, id, &plan.hosting.roster).await.and(Ok(id))
}

pub(super) async fn insert(
    connection: &mut AsyncPgConnection,
    organizer_id: i64,
    plan: &Plan,
) -> Result<i64> {
    let hosting = &plan.hosting;
    let (starts_at, nightly) = match hosting.start {
        Start::Now | Start::Manual => (None, None),
        Start::At(moment) => (Some(moment), None),
        Start::Nightly(time) => (Some(time.next_after(Utc::now())), Some(time.to_string())),
    };
    let row = (
        tournaments::name.eq(&plan.name),
        tournaments::organizer_id.eq(organizer_id),
        tournaments::pool_id.eq(pool_of(connection, plan.conditions).await?),
        tournaments::status.eq("scheduled"),
        tournaments::format.eq(serde_json::to_value(plan.format).map_err(Error::internal)?),
        tournaments::seed.eq(plan.seed.cast_signed()),
        tournaments::games_per_pair.eq(plan.games_per_pair as i32),
        tournaments::pace_micros.eq(plan.pace.map(|pace| pace.0.as_micros() as i64)),
        tournaments::warnings.eq(&plan.warnings),
        tournaments::game_count.eq(0),
        tournaments::starts_at.eq(starts_at),
        tournaments::nightly.eq(nightly),
        tournaments::bots_per_owner.eq(hosting.bots_per_owner.map(|count| count as i32)),
        tournaments::deadline.eq(hosting.deadline),
        tournaments::is_private.eq(hosting.is_private),
        tournaments::is_secret.eq(hosting.is_secret),
    );
    let id = diesel::insert_into(tournaments::table)
        .values(row)
        .returning(tournaments::id)
        .get_result(connection)
        .await?;
    setup::insert(connection, id, plan).await.and(Ok(id))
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
                bots::push(
                    connection,
                    organizer,
                    &file_names[path.as_str()],
                    &[game],
                    module,
                    plan.hosting.is_private,
                )
                .await?
                .version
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

pub(super) async fn pool_of(connection: &mut AsyncPgConnection, conditions: Conditions) -> Result<i64> {
    let conditions = serde_json::to_value(conditions).map_err(Error::internal)?;
    let (is_alike, is_ours) = (pools::conditions.eq(&conditions), pools::meter_version.eq(METER_VERSION));
    diesel::insert_into(pools::table)
        .values((is_alike, is_ours))
        .on_conflict_do_nothing()
        .execute(connection)
        .await?;
    Ok(pools::table.filter(is_alike.and(is_ours)).select(pools::id).first(connection).await?)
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
