//! How much each user may upload, store, queue and log.

pub(crate) mod logs;

use arena_tournaments::house;
use diesel::dsl::sum;
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Text};
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;
use utoipa::ToSchema;

use crate::schema::{quotas, tournaments, users};
use crate::{Refusal, Result, Role, Store, User};

const LARGEST: i32 = 1_000_000_000;

/// What a user may have, or what they have.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Queryable, Selectable, AsChangeset, Serialize, ToSchema)]
#[diesel(table_name = quotas)]
pub struct Quota {
    /// New versions, in any 24 hours.
    pub uploads_per_day: i32,
    /// A module counts once, however many versions have it.
    pub storage_mib: i32,
    pub queued_games: i32,
    /// The logs of their bots that are still kept.
    pub log_mib: i32,
}

#[derive(QueryableByName)]
struct Uploads {
    #[diesel(sql_type = BigInt)]
    today: i64,
    #[diesel(sql_type = BigInt)]
    mib: i64,
}

impl Store {
    pub async fn quota(&self, role: Role) -> Result<Quota> {
        quota(&mut *self.connection().await?, role).await
    }

    pub async fn set_quota(&self, role: Role, quota: Quota) -> Result<()> {
        let values = [quota.uploads_per_day, quota.storage_mib, quota.queued_games, quota.log_mib];
        if let Some(value) = values.into_iter().find(|value| !(0..=LARGEST).contains(value)) {
            return Err(Refusal::OutOfRange { value, least: 0, most: LARGEST }.into());
        }
        diesel::update(quotas::table.find(key(role)))
            .set(quota)
            .execute(&mut self.connection().await?)
            .await?;
        Ok(())
    }

    pub async fn quota_used(&self, user: &User) -> Result<Quota> {
        let connection = &mut *self.connection().await?;
        let (Uploads { today, mib }, queued) =
            (uploads(connection, user, "", 0).await?, queued(connection, user).await?);
        let log_mib = logs::bytes_used(connection, user.id).await?.unsigned_abs().div_ceil(1 << 20) as i32;
        Ok(Quota {
            uploads_per_day: today as i32,
            storage_mib: mib as i32,
            queued_games: queued as i32,
            log_mib,
        })
    }
}

/// Before a new version of this module is stored.
pub(crate) async fn check_upload(
    connection: &mut AsyncPgConnection,
    user: &User,
    hash: &str,
    size: usize,
) -> Result<()> {
    let (quota, used) = (quota(connection, user.role).await?, uploads(connection, user, hash, size).await?);
    match used {
        _ if user.name == house::OWNER => Ok(()),
        Uploads { today, .. } if today >= quota.uploads_per_day.into() => {
            Err(Refusal::TooManyUploads { most: quota.uploads_per_day }.into())
        }
        Uploads { mib, .. } if mib > quota.storage_mib.into() => {
            Err(Refusal::StorageFull { most: quota.storage_mib }.into())
        }
        _ => Ok(()),
    }
}

/// Before so many more games are queued, in the same transaction.
pub(crate) async fn check_queue(connection: &mut AsyncPgConnection, user_id: i64, more: u32) -> Result<()> {
    // Two submissions at once must not both find room.
    let user =
        &users::table.find(user_id).select(User::as_select()).for_no_key_update().first(connection).await?;
    let (most, queued) = (quota(connection, user.role).await?.queued_games, queued(connection, user).await?);
    if user.name != house::OWNER && queued + i64::from(more) > most.into() {
        return Err(Refusal::QueueFull { more, queued, most }.into());
    }
    Ok(())
}

fn key(role: Role) -> &'static str {
    role.clamp(Role::Player, Role::Organizer).name()
}

async fn quota(connection: &mut AsyncPgConnection, role: Role) -> Result<Quota> {
    Ok(quotas::table.find(key(role)).select(Quota::as_select()).first(connection).await?)
}

/// The storage counts this module too.
async fn uploads(
    connection: &mut AsyncPgConnection,
    user: &User,
    hash: &str,
    size: usize,
) -> Result<Uploads> {
    let query = diesel::sql_query(
        "WITH own AS (SELECT sha256, size, created_at FROM named_versions WHERE owner_id = $1)
        SELECT (SELECT count(*) FROM own WHERE created_at > now() - interval '1 day') AS today,
            ceil(sum(size) / 1048576.0)::bigint AS mib
        FROM (SELECT sha256, size FROM own UNION SELECT $2, $3) AS module",
    );
    let query = query.bind::<BigInt, _>(user.id).bind::<Text, _>(hash).bind::<BigInt, _>(size as i64);
    Ok(query.get_result(connection).await?)
}

async fn queued(connection: &mut AsyncPgConnection, user: &User) -> Result<i64> {
    let running = tournaments::table
        .filter(tournaments::finished_at.is_null())
        .filter(tournaments::organizer_id.eq(user.id));
    let games: Option<i64> =
        running.select(sum(tournaments::game_count - tournaments::played)).first(connection).await?;
    Ok(games.unwrap_or(0))
}
