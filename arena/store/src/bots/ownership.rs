//! What an owner decides about a bot, and who may have its modules.

use arena_rules::{Game, Variant};
use arena_tournaments::house;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde::Deserialize;
use utoipa::ToSchema;

use super::uploads::lock_bots;
use super::{Version, privacy, versions_by_bot, versions_by_id};
use crate::schema::{bots, entrants, former_bot_names, pools, tournaments, users, version_totals};
use crate::tournaments::ladder;
use crate::{Refusal, Result, Role, Store, User, names};

/// What is left out stays as it is.
#[derive(Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct BotChange {
    pub name: Option<String>,
    pub is_open: Option<bool>,
    pub is_shared: Option<bool>,
    pub is_retired: Option<bool>,
    /// False publishes it. True also closes it to people, and ends the sharing of its modules.
    pub is_private: Option<bool>,
}

impl Store {
    /// Changes the bot that this is a version of, and returns the version as it then is. An admin may
    /// rename or retire anyone's.
    pub async fn change_bot(&self, user: &User, version: &Version, change: &BotChange) -> Result<Version> {
        let is_moderation = user.role == Role::Admin
            && version.owner != house::OWNER
            && (change.is_open, change.is_shared, change.is_private) == (None, None, None);
        if version.owner_id != user.id && !is_moderation {
            return Err(Refusal::NotTheOwner.into());
        }
        let apply = async |connection: &mut AsyncPgConnection| {
            lock_bots(connection).await?;
            let before = versions_by_id(connection, vec![version.id]).await?.remove(0);
            let is_disowned = users::table.find(before.owner_id).select(users::is_deleted);
            if change.is_retired == Some(false) && is_disowned.first(connection).await? {
                return Err(Refusal::NotTheOwner.into());
            }
            if let Some(name) = &change.name {
                rename(connection, &before, &names::checked(name)?).await?;
            }
            let is_private = change.is_private.unwrap_or(before.is_private);
            let is_offered = [change.is_open, change.is_shared].contains(&Some(true));
            if is_private && is_offered {
                return Err(Refusal::BotIsPrivate { bot: before.bot() }.into());
            }
            if change.is_private.is_some() || is_offered {
                privacy::set_private(connection, &before, is_private).await?;
            }
            if before.is_private && !is_private {
                place_latest(connection, before.bot_id).await?;
            }
            let flags = (
                bots::is_open.eq(change.is_open.unwrap_or(before.is_open) && !is_private),
                bots::is_shared.eq(change.is_shared.unwrap_or(before.is_shared) && !is_private),
                bots::is_retired.eq(change.is_retired.unwrap_or(before.is_retired)),
            );
            diesel::update(bots::table.find(before.bot_id)).set(flags).execute(connection).await?;
            Ok(versions_by_id(connection, vec![version.id]).await?.remove(0))
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, apply).await
    }

    /// Those of the versions that are shared, or are the reader's own, or that their owners entered in a tournament
    /// which the reader runs.
    pub async fn downloadable<'a>(
        &self,
        versions: &'a [Version],
        reader: Option<&User>,
    ) -> Result<Vec<&'a Version>> {
        let Some(reader) = reader else {
            return Ok(versions.iter().filter(|version| version.is_shared).collect());
        };
        let entered = entrants::table
            .inner_join(tournaments::table.on(tournaments::id.eq(entrants::tournament_id)))
            .filter(
                entrants::version_id.eq_any(
                    versions
                        .iter()
                        .filter(|version| !version.is_shared)
                        .map(|version| version.id)
                        .collect::<Vec<_>>(),
                ),
            )
            .filter(entrants::is_by_owner)
            .filter(tournaments::organizer_id.eq(reader.id));
        let entered: Vec<i64> = match reader.role >= Role::Organizer {
            true => {
                entered.select(entrants::version_id).distinct().load(&mut self.connection().await?).await?
            }
            false => Vec::new(),
        };
        let may_have = |version: &&Version| {
            version.is_shared || version.owner_id == reader.id || entered.contains(&version.id)
        };
        Ok(versions.iter().filter(may_have).collect())
    }

    pub async fn download(
        &self,
        owner: &str,
        name: &str,
        number: i32,
        reader: Option<&User>,
    ) -> Result<(Version, Vec<u8>)> {
        let mut asked = self.visible_versions(owner, name, reader).await?;
        asked.retain(|version| version.number == number);
        let bot = format!("{owner}/{name}@{number}");
        match self.downloadable(&asked, reader).await?.pop() {
            Some(version) => Ok((version.clone(), self.module(&version.sha256).await?)),
            None if asked.is_empty() => Err(Refusal::NoSuchBot { bot }.into()),
            None => Err(Refusal::ModuleIsPrivate { bot }.into()),
        }
    }
}

/// On the board that it was uploaded for.
async fn place_latest(connection: &mut AsyncPgConnection, bot_id: i64) -> Result<()> {
    let latest = versions_by_bot(connection, bot_id).await?.remove(0);
    let size: Option<i16> = bots::table.find(bot_id).select(bots::board_size).first(connection).await?;
    for game in Game::ALL.into_iter().filter(|&game| latest.plays(game) && !latest.is_retired) {
        let sized = size.and_then(|size| Variant::new(game, size as u8).ok());
        ladder::place(connection, &latest, sized.unwrap_or(game.into())).await?;
    }
    Ok(())
}

async fn rename(connection: &mut AsyncPgConnection, bot: &Version, name: &str) -> Result<()> {
    let (old_key, key) = (names::key(&bot.name), names::key(name));
    let namesake = bots::table.filter(bots::owner_id.eq(bot.owner_id)).filter(bots::name_key.eq(&key));
    if key != old_key && diesel::select(exists(namesake)).get_result(connection).await? {
        return Err(Refusal::NameTaken { name: name.into() }.into());
    }
    let names = (bots::name.eq(name), bots::name_key.eq(&key));
    diesel::update(bots::table.find(bot.bot_id)).set(names).execute(connection).await?;
    let is_this = former_bot_names::bot_id.eq(bot.bot_id);
    diesel::insert_into(former_bot_names::table)
        .values((
            former_bot_names::owner_id.eq(bot.owner_id),
            former_bot_names::name_key.eq(old_key),
            is_this,
        ))
        .on_conflict((former_bot_names::owner_id, former_bot_names::name_key))
        .do_update()
        .set(is_this)
        .execute(connection)
        .await?;
    let own = versions_by_bot(connection, bot.bot_id).await?.into_iter().map(|version| version.id);
    forget_fits(connection, own.collect()).await
}

/// The stored Elo tables have these versions' old names, and so may a fit that is under way.
pub(super) async fn forget_fits(connection: &mut AsyncPgConnection, version_ids: Vec<i64>) -> Result<()> {
    let rated_in = version_totals::table
        .filter(version_totals::version_id.eq_any(version_ids))
        .select(version_totals::pool_id);
    let stale = pools::table.filter(pools::id.eq_any(rated_in));
    diesel::update(stale)
        .set((pools::fit.eq(None::<String>), pools::fitted_games.eq(pools::fitted_games - 1)))
        .execute(connection)
        .await?;
    Ok(())
}
