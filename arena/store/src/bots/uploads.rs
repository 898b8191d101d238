//! New versions.

use arena_rules::{Game, Variant};
use arena_sandbox::sha256;
use arena_tournaments::house;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};
use serde_json::json;

use super::{BotChange, Version, privacy, versions_by_id, versions_of};
use crate::schema::{bots, modules, versions};
use crate::tournaments::ladder;
use crate::users::find_or_create;
use crate::{Refusal, Result, Store, User, event_log, names, quotas};

#[derive(Clone, Debug)]
pub struct Pushed {
    pub version: Version,
    /// False if the module was the latest version already.
    pub is_new: bool,
}

impl Store {
    /// Stores a module, which the caller has checked, as the bot's next version. Returns it with the ids of
    /// the tournaments that will rate it, one for each variant that it has not been placed in.
    /// Unless `is_private` says, a bot stays as it is, and a new one is private if its owner is in a private contest.
    pub async fn push_bot(
        &self,
        owner: &User,
        name: &str,
        variants: &[Variant],
        module: &[u8],
        is_private: Option<bool>,
    ) -> Result<(Pushed, Vec<i64>)> {
        let games: Vec<_> = variants.iter().map(|variant| variant.game()).collect();
        let upload = async |connection: &mut AsyncPgConnection| {
            let is_for_a_contest = privacy::is_in_a_private_contest(connection, owner, &games).await?;
            let mut pushed =
                push(connection, owner, name, &games, module, is_private.unwrap_or(is_for_a_contest)).await?;
            match is_private {
                Some(true) if !pushed.version.is_private => {
                    return Err(Refusal::BotIsPublic { bot: pushed.version.bot() }.into());
                }
                Some(false) => {
                    privacy::set_private(connection, &pushed.version, false).await?;
                    pushed.version.is_private = false;
                }
                _ => {}
            }
            let unusual = variants.iter().find(|&&variant| variant != variant.game().into());
            let board_size = bots::board_size.eq(unusual.map(|variant| i16::from(variant.size())));
            diesel::update(bots::table.find(pushed.version.bot_id))
                .set(board_size)
                .execute(connection)
                .await?;
            let mut placements = Vec::new();
            for &variant in variants {
                placements.extend(ladder::place(connection, &pushed.version, variant).await?);
            }
            if pushed.is_new {
                let version = event_log::mention(owner.id, &pushed.version.reference().to_string());
                let details = json!({"version": version, "bytes": module.len()});
                event_log::append(connection, "bot-uploaded", details).await?;
            }
            Ok((pushed, placements))
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, upload).await
    }

    /// Refuses what [`Store::push_bot`] would for the bot's or the owner's sake, before the work of checking a module.
    pub async fn check_room(&self, owner: &User, name: &str, module_hash: &str, size: usize) -> Result<()> {
        latest_if_room(&mut *self.connection().await?, owner, name, module_hash, size).await.map(drop)
    }

    pub(crate) async fn install_house_bots(&self) -> Result<()> {
        let owner = find_or_create(&mut *self.connection().await?, house::OWNER).await?;
        for bot in house::all() {
            let module = bot.module();
            let install = async |connection: &mut AsyncPgConnection| {
                push(connection, &owner, bot.name, bot.games, &module, false).await
            };
            let pushed = AsyncPgConnection::transaction(&mut *self.connection().await?, install).await?;
            let for_all = BotChange { is_open: Some(true), is_shared: Some(true), ..BotChange::default() };
            self.change_bot(&owner, &pushed.version, &for_all).await?;
        }
        Ok(())
    }
}

/// Until the transaction ends, so that versions get different numbers and two submissions cannot deadlock.
pub(crate) async fn lock_bots(connection: &mut AsyncPgConnection) -> Result<()> {
    Ok(connection.batch_execute("SELECT pg_advisory_xact_lock(hashtext('arena bots'))").await?)
}

/// Must run in a transaction. `is_private` counts only for a new bot.
pub(crate) async fn push(
    connection: &mut AsyncPgConnection,
    owner: &User,
    name: &str,
    games: &[Game],
    module: &[u8],
    is_private: bool,
) -> Result<Pushed> {
    let name = &names::checked(name)?;
    if games.is_empty() {
        return Err(Refusal::NoGameChosen.into());
    }
    lock_bots(connection).await?;
    let hash = sha256(module);
    let latest = latest_if_room(connection, owner, name, &hash, module.len()).await?;
    let bot_id = match &latest {
        Some(latest) => latest.bot_id,
        None => {
            let row = (bots::owner_id.eq(owner.id), bots::name_key.eq(names::key(name)), bots::name.eq(name));
            let insert = diesel::insert_into(bots::table).values((row, bots::is_unlisted.eq(is_private)));
            insert.returning(bots::id).get_result(connection).await?
        }
    };
    let same = latest.as_ref().filter(|latest| latest.sha256 == hash);
    let did_play = |game: Game| same.is_some_and(|same| same.plays(game));
    let played: Vec<_> =
        Game::ALL.into_iter().filter(|&game| games.contains(&game) || did_play(game)).collect();
    let names = versions::games.eq(played.iter().map(|game| game.name()).collect::<Vec<_>>());
    let id = if let Some(same) = same {
        diesel::update(versions::table.find(same.id)).set(names).execute(connection).await?;
        same.id
    } else {
        let stored = (modules::sha256.eq(&hash), modules::bytes.eq(module));
        diesel::insert_into(modules::table)
            .values(stored)
            .on_conflict_do_nothing()
            .execute(connection)
            .await?;
        // It may have been erased with a deleted account.
        diesel::update(modules::table.find(&hash).filter(modules::bytes.eq(&[0u8; 0][..])))
            .set(modules::bytes.eq(module))
            .execute(connection)
            .await?;
        let row = (
            versions::bot_id.eq(bot_id),
            versions::number.eq(latest.as_ref().map_or(1, |latest| latest.number + 1)),
            versions::sha256.eq(&hash),
            versions::size.eq(module.len() as i32),
            names,
        );
        diesel::insert_into(versions::table)
            .values(row)
            .returning(versions::id)
            .get_result(connection)
            .await?
    };
    let version = versions_by_id(connection, vec![id]).await?.remove(0);
    Ok(Pushed { version, is_new: same.is_none() })
}

/// The bot's latest version, if this module may follow it or is the same.
async fn latest_if_room(
    connection: &mut AsyncPgConnection,
    owner: &User,
    name: &str,
    hash: &str,
    size: usize,
) -> Result<Option<Version>> {
    let latest = versions_of(connection, &owner.name, name).await?.into_iter().next();
    latest.as_ref().map_or(Ok(()), Version::refuse_if_retired)?;
    if latest.as_ref().is_none_or(|latest| latest.sha256 != hash) {
        quotas::check_upload(connection, owner, hash, size).await?;
    }
    Ok(latest)
}
