//! The bot that a search names, and those that it may have meant.

use arena_tournaments::house;
use diesel::prelude::*;
use diesel_async::RunQueryDsl;

use crate::accounts::names;
use crate::schema::{bots, users};
use crate::{Error, Result, Store, StoreRefusal, Version};

const MOST_COMPARED: i64 = 2000;
const MOST_SUGGESTED: usize = 3;
/// No `OWNER/NAME` is longer.
const MOST_TYPED_CHARS: usize = 80;

impl Store {
    /// The bot's versions, latest first. There are none if a visitor could not know of the bot.
    pub async fn archived_versions(&self, owner: &str, name: &str) -> Result<Vec<Version>> {
        match self.visible_versions(owner, name, None).await {
            Err(Error::Refused(StoreRefusal::NoSuchBot { .. })) => Ok(Vec::new()),
            found => found,
        }
    }

    /// Listed bots as `OWNER/NAME`, the nearest first, for a name that is mistyped or lacks its owner.
    pub async fn bots_named_like(&self, typed: &str) -> Result<Vec<String>> {
        let typed = names::key(&typed.chars().take(MOST_TYPED_CHARS).collect::<String>());
        let (owner, name) = typed.split_once('/').unwrap_or(("", &typed));
        let near = bots::table
            .inner_join(users::table.on(users::id.eq(bots::owner_id)))
            .filter(diesel::dsl::not(bots::is_private.or(users::is_banned)))
            .filter(users::name_key.eq_any([owner, house::OWNER]).or(bots::name_key.eq(name)))
            .select((users::name, bots::name))
            .order(bots::id);
        let near: Vec<(String, String)> =
            near.limit(MOST_COMPARED).load(&mut self.connection().await?).await?;
        let slips = |typed: &str, known: &str| strsim::osa_distance(typed, &names::key(known));
        let ranked = near.iter().map(|(its_owner, its_name)| {
            ((slips(name, its_name), slips(owner, its_owner)), format!("{its_owner}/{its_name}"))
        });
        let most_slips = name.chars().count().div_ceil(4);
        let mut ranked: Vec<_> = ranked.filter(|((in_name, _), _)| *in_name <= most_slips).collect();
        ranked.sort_unstable();
        Ok(ranked.into_iter().take(MOST_SUGGESTED).map(|(_, bot)| bot).collect())
    }
}
