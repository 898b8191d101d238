//! Bots and their numbered versions. A version's module never changes.

mod disowning;
mod entering;
mod history;
mod ownership;
pub(crate) mod privacy;
pub(crate) mod statistics;
mod uploads;

use arena_rules::Game;
use arena_tournaments::{BotRef, house};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;

use crate::schema::{bots, former_bot_names, modules, named_versions, users};
use crate::{Error, Refusal, Result, Store, User, names};
pub(crate) use disowning::disown;
pub(crate) use entering::Entering;
pub use history::PastRating;
pub use ownership::BotChange;
pub use statistics::{EndingTotals, Statistics};
pub use uploads::Pushed;
pub(crate) use uploads::{lock_bots, push};

#[derive(Clone, Debug, PartialEq, Eq, Queryable, Selectable, Serialize)]
#[diesel(table_name = named_versions)]
pub struct Version {
    #[serde(skip)]
    pub id: i64,
    #[serde(skip)]
    pub(crate) bot_id: i64,
    #[serde(skip)]
    pub owner_id: i64,
    pub owner: String,
    pub name: String,
    #[serde(rename = "version")]
    pub number: i32,
    pub games: Vec<String>,
    /// Empty if the bot is private, and the reader may not have its module.
    pub sha256: String,
    /// In bytes.
    pub size: i32,
    pub created_at: DateTime<Utc>,
    /// People may play the bot.
    pub is_open: bool,
    /// Anyone may download the bot's modules.
    pub is_shared: bool,
    pub is_retired: bool,
    /// Only its owner, and those who can see a tournament that it entered, know of the bot.
    pub is_private: bool,
}

impl Version {
    /// `OWNER/NAME`.
    pub fn bot(&self) -> String {
        format!("{}/{}", self.owner, self.name)
    }

    /// Written as `OWNER/NAME@VERSION`.
    pub fn reference(&self) -> BotRef {
        BotRef::Named { owner: self.owner.clone(), name: self.name.clone(), version: Some(self.number) }
    }

    pub fn plays(&self, game: Game) -> bool {
        self.games.iter().any(|name| name == game.name())
    }

    fn refuse_if_retired(&self) -> Result<()> {
        if self.is_retired { Err(Refusal::BotIsRetired { bot: self.bot() }.into()) } else { Ok(()) }
    }
}

impl Store {
    /// Each bot's latest version, in the order of `OWNER/NAME`, from the one after `after`. Only an owner's
    /// own list has those that are not listed.
    pub async fn bots(&self, owner: Option<&User>, after: &str, limit: i64) -> Result<Vec<Version>> {
        let query = named_versions::table
            .filter(named_versions::key.gt(names::key(after)))
            .distinct_on(named_versions::key)
            .order((named_versions::key, named_versions::number.desc()))
            .select(Version::as_select())
            .into_boxed();
        let query = match owner {
            Some(owner) => query.filter(named_versions::owner_id.eq(owner.id)),
            None => query.filter(is_in_use()).filter(named_versions::is_private.eq(false)),
        };
        Ok(query.limit(limit).load(&mut self.connection().await?).await?)
    }

    /// The names of the bots that this person, or a visitor, may play at this game, the house's first.
    pub async fn open_bots(&self, game: Game, user: Option<&User>, limit: i64) -> Result<Vec<String>> {
        let open = named_versions::table
            .filter(named_versions::is_open.or(named_versions::owner_id.eq(user.map_or(0, |user| user.id))))
            .filter(is_in_use())
            .filter(named_versions::games.contains(vec![game.name()]))
            .select((named_versions::owner_id, named_versions::owner, named_versions::name))
            .distinct()
            .order((named_versions::owner_id, named_versions::name));
        let rows: Vec<(i64, String, String)> = open.limit(limit).load(&mut self.connection().await?).await?;
        Ok(rows.into_iter().map(|(_, owner, name)| format!("{owner}/{name}")).collect())
    }

    /// The version that this user would meet: the latest that plays the game. An owner may always play their own.
    pub async fn bot_opponent(&self, user: &User, owner: &str, name: &str, game: Game) -> Result<Version> {
        let all = self.visible_versions(owner, name, Some(user)).await?;
        all[0].refuse_if_retired()?;
        let bot = all[0].bot();
        match all.into_iter().find(|version| version.plays(game)) {
            Some(version) if version.is_open || version.owner_id == user.id => Ok(version),
            Some(_) => Err(Refusal::BotIsClosed { bot }.into()),
            None => Err(Refusal::BotPlaysOther { bot }.into()),
        }
    }

    /// All the bot's versions, latest first, even if it is private. There is at least one.
    pub async fn versions(&self, owner: &str, name: &str) -> Result<Vec<Version>> {
        let found = versions_of(&mut *self.connection().await?, owner, name).await?;
        if found.is_empty() { Err(no_such_bot(owner, name).into()) } else { Ok(found) }
    }

    pub async fn module(&self, sha256: &str) -> Result<Vec<u8>> {
        Ok(modules::table.find(sha256).select(modules::bytes).first(&mut self.connection().await?).await?)
    }
}

/// Neither retired, nor a banned user's.
#[diesel::dsl::auto_type(no_type_alias)]
fn is_in_use() -> _ {
    let banned = users::table.filter(users::is_banned).select(users::id);
    diesel::dsl::not(named_versions::is_retired.or(named_versions::owner_id.eq_any(banned)))
}

/// The version that `OWNER/NAME[@NUMBER]` means in this game: without a number, the latest that plays it.
pub(crate) async fn resolve(
    connection: &mut AsyncPgConnection,
    owner: &str,
    name: &str,
    number: Option<i32>,
    game: Game,
) -> Result<Version> {
    if names::key(owner) == house::OWNER {
        house::find(name, Some(game)).map_err(Error::Invalid)?;
    }
    let all = versions_of(connection, owner, name).await?;
    let latest = all.first().ok_or_else(|| Error::Invalid(no_such_bot(owner, name).to_string()))?;
    latest.refuse_if_retired()?;
    let asked: Vec<_> =
        all.iter().filter(|version| number.is_none_or(|number| version.number == number)).collect();
    match (asked.iter().find(|version| version.plays(game)), asked.first()) {
        (Some(&version), _) => Ok(version.clone()),
        (None, Some(version)) => Err(Error::Invalid(format!(
            "{} plays {}, not {game}; its owner can push it again with --game {game}",
            version.reference(),
            version.games.join(", ")
        ))),
        (None, None) => Err(Error::Invalid(format!(
            "{} has no such version; its latest is @{}",
            latest.bot(),
            latest.number
        ))),
    }
}

/// Of the bot that has this name, or else the one that had it last.
pub(crate) async fn versions_of(
    connection: &mut AsyncPgConnection,
    owner: &str,
    name: &str,
) -> Result<Vec<Version>> {
    let owner_id = || users::table.filter(users::name_key.eq(names::key(owner))).select(users::id);
    let present =
        bots::table.filter(bots::owner_id.eq_any(owner_id())).filter(bots::name_key.eq(names::key(name)));
    let mut id = present.select(bots::id).first(connection).await.optional()?;
    if id.is_none() {
        let former = former_bot_names::table
            .filter(former_bot_names::owner_id.eq_any(owner_id()))
            .filter(former_bot_names::name_key.eq(names::key(name)));
        id = former.select(former_bot_names::bot_id).first(connection).await.optional()?;
    }
    let Some(id) = id else { return Ok(Vec::new()) };
    versions_by_bot(connection, id).await
}

/// Latest first.
async fn versions_by_bot(connection: &mut AsyncPgConnection, bot_id: i64) -> Result<Vec<Version>> {
    let found = named_versions::table.filter(named_versions::bot_id.eq(bot_id));
    Ok(found.order(named_versions::number.desc()).select(Version::as_select()).load(connection).await?)
}

/// In the order of their ids.
pub(crate) async fn versions_by_id(
    connection: &mut AsyncPgConnection,
    ids: Vec<i64>,
) -> Result<Vec<Version>> {
    let found = named_versions::table.filter(named_versions::id.eq_any(ids));
    Ok(found.order(named_versions::id).select(Version::as_select()).load(connection).await?)
}

fn no_such_bot(owner: &str, name: &str) -> Refusal {
    Refusal::NoSuchBot { bot: format!("{owner}/{name}") }
}
