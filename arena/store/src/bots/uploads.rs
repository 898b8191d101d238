//! An upload: a new version, its privacy, and its place on the ladder.

use arena_rules::Variant;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde_json::json;

use super::new_version::{latest_if_allowed, store_version};
use super::privacy::{is_in_a_private_contest, set_private};
use crate::schema::bots;
use crate::site::event_log;
use crate::tournaments::running::placements::place_on_ladder;
use crate::{Pushed, Result, Store, StoreRefusal, User};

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
            let is_for_a_contest = is_in_a_private_contest(connection, owner, &games).await?;
            let mut pushed = store_version(
                connection,
                owner,
                name,
                &games,
                module,
                is_private.unwrap_or(is_for_a_contest),
            )
            .await?;
            match is_private {
                Some(true) if !pushed.version.is_private => {
                    return Err(StoreRefusal::BotIsPublic { bot: pushed.version.bot() }.into());
                }
                Some(false) => {
                    set_private(connection, &pushed.version, false).await?;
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
                placements.extend(place_on_ladder(connection, &pushed.version, variant).await?);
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
    pub async fn check_upload(&self, owner: &User, name: &str, module_hash: &str, size: usize) -> Result<()> {
        latest_if_allowed(&mut *self.connection().await?, owner, name, module_hash, size).await.map(drop)
    }
}
