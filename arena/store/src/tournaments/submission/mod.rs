//! From a plan to rows: the tournament, its entries and, if it starts now, its first games, in one transaction.

mod file_names;
mod keys;
mod versions;

use std::collections::HashMap;

use arena_sandbox::METER_VERSION;
use arena_tournaments::plan::{Plan, Start};
use arena_tournaments::{Conditions, Format, Schedule, house};
use chrono::Utc;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};

use super::entries::{self, Source};
use super::{Control, control, lock, roster, setup, start};
use crate::schema::{pools, tournaments};
use crate::{Error, Result, Store, User, Version, quotas, users};
pub use keys::Request;
use versions::entered_versions;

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
            if let Some(request) = request
                && let Some(id) = keys::hold(connection, organizer, request).await?
            {
                return Ok(Submitted { id, is_new: false });
            }
            let id = create(connection, organizer, plan, modules).await?;
            if let Some(request) = request {
                keys::spend(connection, organizer, request, id).await?;
            }
            Ok(Submitted { id, is_new: true })
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, submit).await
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
            prepare(connection, organizer, plan, modules).await?;
            check_queue(connection, organizer, plan).await?;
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

async fn create(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    plan: &Plan,
    modules: &HashMap<String, Vec<u8>>,
) -> Result<i64> {
    let (versions, rows) = prepare(connection, organizer, plan, modules).await?;
    if plan.hosting.start == Start::Now {
        check_queue(connection, organizer, plan).await?;
    }
    let id = insert(connection, organizer.id, plan).await?;
    let listed: Vec<_> = versions.into_iter().zip(plan.bots.iter().map(|entry| &entry.bot)).collect();
    entries::insert(connection, id, &listed, Source::FILE).await?;
    roster::insert(connection, id, rows).await?;
    if plan.hosting.start == Start::Now {
        let tournament = lock(connection, id).await?;
        control::obey(connection, tournament, &Control::Start).await?;
    }
    Ok(id)
}

async fn check_queue(connection: &mut AsyncPgConnection, organizer: &User, plan: &Plan) -> Result<()> {
    // Tie-breaks are not counted at the start either.
    let format = match plan.format {
        Format::Knockout { .. } => Format::Knockout { tie_break_games: 0 },
        other => other,
    };
    let games = Schedule::most_games(format, plan.bots.len(), plan.games_per_pair);
    quotas::check_queue(connection, organizer.id, games as u32).await
}

/// All that may refuse it comes before its row, since a number that is drawn is never given back.
async fn prepare(
    connection: &mut AsyncPgConnection,
    organizer: &User,
    plan: &Plan,
    modules: &HashMap<String, Vec<u8>>,
) -> Result<(Vec<Version>, Vec<roster::Row>)> {
    let start = if let Start::At(moment) = plan.hosting.start { Some(moment) } else { None };
    for (key, moment) in [("deadline", plan.hosting.deadline), ("start", start)] {
        if let Some(moment) = moment.filter(|&moment| moment < Utc::now()) {
            return Err(Error::Invalid(format!(
                "`{key}`: {moment} has passed; give a later time, or check the zone"
            )));
        }
    }
    let versions = entered_versions(connection, organizer, plan, modules).await?;
    Ok((versions, roster::resolve(connection, &plan.hosting.roster, Vec::new()).await?))
}

pub(super) async fn insert(
    connection: &mut AsyncPgConnection,
    organizer_id: i64,
    plan: &Plan,
) -> Result<i64> {
    let hosting = &plan.hosting;
    let (starts_at, nightly) = start::columns(hosting.start);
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
