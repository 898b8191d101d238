//! Whether a bot takes a game. It is asked anew before each, since its owner may have changed their mind.

use arena_rules::Game;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use crate::schema::{named_versions, users};
use crate::{Refusal, Result, Version};

/// Of the bot that has this version, the latest that plays the game, if this user may play it.
pub(super) async fn latest_version(
    connection: &mut AsyncPgConnection,
    version_id: i64,
    user_id: i64,
    game: Game,
) -> Result<Version> {
    let given = named_versions::table.filter(named_versions::id.eq(version_id)).select(Version::as_select());
    let given: Version = given.first(connection).await?;
    let owner = users::table.find(given.owner_id).select(users::is_banned.or(users::is_deleted));
    let (is_owner_gone, bot): (bool, _) = (owner.first(connection).await?, given.bot());
    if given.is_retired {
        return Err(Refusal::BotIsRetired { bot }.into());
    }
    let is_offered = given.is_open && !given.is_private;
    if is_owner_gone || !(is_offered || given.owner_id == user_id) {
        return Err(Refusal::BotIsClosed { bot }.into());
    }
    let own = named_versions::table.filter(named_versions::bot_id.eq(given.bot_id));
    let playing = own.filter(named_versions::games.contains(vec![game.name()]));
    let latest = playing.order(named_versions::number.desc()).select(Version::as_select());
    Ok(latest.first(connection).await.optional()?.ok_or(Refusal::BotPlaysOther { bot })?)
}
