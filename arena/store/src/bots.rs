//! Bots and their numbered versions. A version's module never changes.

use arena_rules::Game;
use arena_sandbox::sha256;
use arena_tournaments::house;
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl, SimpleAsyncConnection};
use serde::Serialize;

use crate::schema::{bots, modules, named_versions, users, versions};
use crate::users::find_or_create;
use crate::{Error, Refusal, Result, Store, User, names};

#[derive(Clone, Debug, PartialEq, Eq, Queryable, Selectable, Serialize)]
#[diesel(table_name = named_versions)]
pub struct Version {
    #[serde(skip)]
    pub id: i64,
    #[serde(skip)]
    pub owner_id: i64,
    pub owner: String,
    pub name: String,
    #[serde(rename = "version")]
    pub number: i32,
    pub games: Vec<String>,
    pub sha256: String,
    /// In bytes.
    pub size: i32,
    pub created_at: DateTime<Utc>,
    /// People may play the bot.
    pub is_open: bool,
}

impl Version {
    /// `OWNER/NAME`.
    pub fn bot(&self) -> String {
        format!("{}/{}", self.owner, self.name)
    }

    pub fn plays(&self, game: Game) -> bool {
        self.games.iter().any(|name| name == game.name())
    }
}

#[derive(Clone, Debug)]
pub struct Pushed {
    pub version: Version,
    /// False if the module was the latest version already.
    pub is_new: bool,
}

impl Store {
    /// Stores a module, which the caller has checked, as the bot's next version.
    pub async fn push_bot(&self, owner: &User, name: &str, games: &[Game], module: &[u8]) -> Result<Pushed> {
        self.connection()
            .await?
            .transaction(async |connection| push(connection, owner, name, games, module).await)
            .await
    }

    pub(crate) async fn install_house_bots(&self) -> Result<()> {
        let owner = find_or_create(&mut *self.connection().await?, house::OWNER).await?;
        for bot in &house::BOTS {
            self.push_bot(&owner, bot.name, bot.games, bot.module).await?;
            self.set_bot_open(&owner, bot.name, true).await?;
        }
        Ok(())
    }

    /// Each bot's latest version, in the order of `OWNER/NAME`, from the one after `after`.
    pub async fn bots(&self, owner: Option<&User>, after: &str, limit: i64) -> Result<Vec<Version>> {
        let mut query = named_versions::table
            .filter(named_versions::key.gt(names::key(after)))
            .distinct_on(named_versions::key)
            .order((named_versions::key, named_versions::number.desc()))
            .select(Version::as_select())
            .into_boxed();
        if let Some(owner) = owner {
            query = query.filter(named_versions::owner_id.eq(owner.id));
        }
        Ok(query.limit(limit).load(&mut self.connection().await?).await?)
    }

    /// Lets people play the owner's bot, or stops new tables with it.
    pub async fn set_bot_open(&self, owner: &User, name: &str, is_open: bool) -> Result<()> {
        let bot = bots::table.filter(bots::owner_id.eq(owner.id)).filter(bots::name_key.eq(names::key(name)));
        match diesel::update(bot)
            .set(bots::is_open.eq(is_open))
            .execute(&mut self.connection().await?)
            .await?
        {
            0 => Err(no_such_bot(&owner.name, name).into()),
            _ => Ok(()),
        }
    }

    /// The names of the bots that people may play at this game, the house's first.
    pub async fn open_bots(&self, game: Game, limit: i64) -> Result<Vec<String>> {
        let open = named_versions::table
            .filter(named_versions::is_open)
            .filter(named_versions::games.contains(vec![game.name()]))
            .select((named_versions::owner_id, named_versions::owner, named_versions::name))
            .distinct()
            .order((named_versions::owner_id, named_versions::name));
        let rows: Vec<(i64, String, String)> = open.limit(limit).load(&mut self.connection().await?).await?;
        Ok(rows.into_iter().map(|(_, owner, name)| format!("{owner}/{name}")).collect())
    }

    /// The version that this user would meet: the latest that plays the game. An owner may always play their own.
    pub async fn bot_opponent(&self, user: &User, owner: &str, name: &str, game: Game) -> Result<Version> {
        let all = self.versions(owner, name).await?;
        let bot = all[0].bot();
        match all.into_iter().find(|version| version.plays(game)) {
            Some(version) if version.is_open || version.owner_id == user.id => Ok(version),
            Some(_) => Err(Refusal::BotIsClosed { bot }.into()),
            None => Err(Refusal::BotPlaysOther { bot }.into()),
        }
    }

    /// The bot's versions, latest first. There is at least one.
    pub async fn versions(&self, owner: &str, name: &str) -> Result<Vec<Version>> {
        let found = versions_of(&mut *self.connection().await?, owner, name).await?;
        if found.is_empty() { Err(no_such_bot(owner, name).into()) } else { Ok(found) }
    }

    pub async fn module(&self, sha256: &str) -> Result<Vec<u8>> {
        Ok(modules::table.find(sha256).select(modules::bytes).first(&mut self.connection().await?).await?)
    }
}

/// Must run in a transaction.
pub(crate) async fn push(
    connection: &mut AsyncPgConnection,
    owner: &User,
    name: &str,
    games: &[Game],
    module: &[u8],
) -> Result<Pushed> {
    let name = &names::checked(name)?;
    if games.is_empty() {
        return Err(Refusal::NoGameChosen.into());
    }
    // One at a time, so that versions get different numbers and two submissions cannot deadlock.
    connection.batch_execute("SELECT pg_advisory_xact_lock(hashtext('arena bots'))").await?;
    let (is_owners, is_named) = (bots::owner_id.eq(owner.id), bots::name_key.eq(names::key(name)));
    let row = (is_owners, is_named.clone(), bots::name.eq(name));
    diesel::insert_into(bots::table).values(row).on_conflict_do_nothing().execute(connection).await?;
    let bot_id: i64 = bots::table.filter(is_owners.and(is_named)).select(bots::id).first(connection).await?;
    let hash = sha256(module);
    let latest = versions_of(connection, &owner.name, name).await?.into_iter().next();
    let same = latest.as_ref().filter(|latest| latest.sha256 == hash);
    let played = Game::ALL
        .into_iter()
        .filter(|&game| games.contains(&game) || same.is_some_and(|same| same.plays(game)));
    let played: Vec<_> = played.map(Game::name).collect();
    let id = if let Some(same) = same {
        diesel::update(versions::table.find(same.id))
            .set(versions::games.eq(played))
            .execute(connection)
            .await?;
        same.id
    } else {
        let stored = (modules::sha256.eq(&hash), modules::bytes.eq(module));
        diesel::insert_into(modules::table)
            .values(stored)
            .on_conflict_do_nothing()
            .execute(connection)
            .await?;
        let row = (
            versions::bot_id.eq(bot_id),
            versions::number.eq(latest.as_ref().map_or(1, |latest| latest.number + 1)),
            versions::sha256.eq(&hash),
            versions::size.eq(module.len() as i32),
            versions::games.eq(played),
        );
        diesel::insert_into(versions::table)
            .values(row)
            .returning(versions::id)
            .get_result(connection)
            .await?
    };
    let version = named_versions::table.find(id).select(Version::as_select()).first(connection).await?;
    Ok(Pushed { version, is_new: same.is_none() })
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
        house::find(name, game).map_err(Error::Invalid)?;
    }
    let all = versions_of(connection, owner, name).await?;
    let latest = all.first().ok_or_else(|| Error::Invalid(no_such_bot(owner, name).to_string()))?;
    let asked: Vec<_> =
        all.iter().filter(|version| number.is_none_or(|number| version.number == number)).collect();
    match (asked.iter().find(|version| version.plays(game)), asked.first()) {
        (Some(&version), _) => Ok(version.clone()),
        (None, Some(version)) => Err(Error::Invalid(format!(
            "{}@{} plays {}, not {game}; its owner can push it again with --game {game}",
            version.bot(),
            version.number,
            version.games.join(", ")
        ))),
        (None, None) => Err(Error::Invalid(format!(
            "{} has no such version; its latest is @{}",
            latest.bot(),
            latest.number
        ))),
    }
}

async fn versions_of(connection: &mut AsyncPgConnection, owner: &str, name: &str) -> Result<Vec<Version>> {
    let owner_id = users::table.filter(users::name_key.eq(names::key(owner)));
    let bot = bots::table
        .filter(bots::owner_id.eq_any(owner_id.select(users::id)))
        .filter(bots::name_key.eq(names::key(name)));
    let found = named_versions::table.filter(named_versions::bot_id.eq_any(bot.select(bots::id)));
    Ok(found.order(named_versions::number.desc()).select(Version::as_select()).load(connection).await?)
}

fn no_such_bot(owner: &str, name: &str) -> Refusal {
    Refusal::NoSuchBot { bot: format!("{owner}/{name}") }
}
