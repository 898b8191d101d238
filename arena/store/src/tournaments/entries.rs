//! The bots that are to play, until the start makes entrants of them.

use std::collections::HashMap;

use arena_tournaments::plan::{MAX_BOTS, MAX_GAMES};
use arena_tournaments::{BotRef, Schedule, distinct_names};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel::sql_types::{BigInt, Bool, Text, Timestamptz};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::{Access, Entrant, Tournament, lock};
use crate::bots::{self, versions_by_id};
use crate::schema::{entries, named_versions};
use crate::{Error, Refusal, Result, Store, User, Version, Wakeup};

#[derive(QueryableByName)]
struct Row {
    #[diesel(sql_type = BigInt)]
    version_id: i64,
    #[diesel(sql_type = Bool)]
    is_numbered: bool,
    #[diesel(sql_type = Bool)]
    is_listed: bool,
}

impl Store {
    /// Enters `OWNER/NAME`, to play as its latest version at the start, or `OWNER/NAME@VERSION`. Entering a bot
    /// again changes only that. The organizer may enter anybody's, also after the deadline.
    pub async fn enter(&self, access: Access, user: &User, bot: &str) -> Result<Version> {
        let bot: BotRef = bot.parse().map_err(Error::Invalid)?;
        let BotRef::Named { owner, name, version: number } = bot.clone() else {
            return Err(Error::Invalid("push the bot first, and enter it as OWNER/NAME".into()));
        };
        let enter = async |connection: &mut AsyncPgConnection| {
            let tournament = lock(connection, access.id()).await?;
            let version =
                bots::resolve(connection, &owner, &name, number, tournament.conditions.variant.game())
                    .await?;
            check_right(access, &tournament, user, &version)?;
            remove(connection, tournament.id, &version).await?;
            // Those that have lapsed count too, since a retired bot can be brought back.
            let field = entries::table
                .inner_join(named_versions::table.on(named_versions::id.eq(entries::version_id)));
            let field = field.filter(entries::tournament_id.eq(tournament.id));
            let field: Vec<(bool, i64, i64)> = field
                .select((entries::is_listed, named_versions::bot_id, named_versions::owner_id))
                .load(connection)
                .await?;
            if field.iter().any(|&(_, bot_id, _)| bot_id == version.bot_id) {
                return Ok(version);
            }
            let own = field
                .iter()
                .filter(|&&(is_listed, _, owner_id)| !is_listed && owner_id == version.owner_id)
                .count();
            if let Some(most) = tournament.bots_per_owner.filter(|&most| own >= most as usize) {
                return Err(Refusal::TooManyEntries { most }.into());
            }
            let games =
                Schedule::most_games(tournament.format, field.len() + 1, tournament.games_per_pair as u32);
            if field.len() >= MAX_BOTS || games > MAX_GAMES.into() {
                return Err(Refusal::TournamentIsFull.into());
            }
            insert(connection, tournament.id, &[(version.clone(), &bot)], false).await?;
            Wakeup::Tournament(tournament.id).send(connection).await.and(Ok(version))
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, enter).await
    }

    /// Takes back an entry. The bots in the file stay.
    pub async fn withdraw(&self, access: Access, user: &User, owner: &str, name: &str) -> Result<()> {
        let version = self.versions(owner, name).await?.remove(0);
        let withdraw = async |connection: &mut AsyncPgConnection| {
            check_right(access, &lock(connection, access.id()).await?, user, &version)?;
            match remove(connection, access.id(), &version).await? {
                0 => Err(Refusal::NoSuchEntrant { bot: version.bot() }.into()),
                _ => Wakeup::Tournament(access.id()).send(connection).await,
            }
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, withdraw).await
    }
}

fn check_right(access: Access, tournament: &Tournament, user: &User, bot: &Version) -> Result<()> {
    match access.is_manager() {
        true if tournament.is_early() && tournament.bots_per_owner.is_some() => Ok(()),
        _ if !tournament.takes_entries => Err(Refusal::RegistrationClosed.into()),
        _ if bot.owner_id != user.id => Err(Refusal::NotTheOwner.into()),
        _ => Ok(()),
    }
}

/// Each version comes with how it was named.
pub(super) async fn insert(
    connection: &mut AsyncPgConnection,
    id: i64,
    versions: &[(Version, &BotRef)],
    is_listed: bool,
) -> Result<()> {
    let rows = versions.iter().map(|(version, bot)| {
        let is_numbered = matches!(bot, BotRef::Named { version: Some(_), .. });
        (
            entries::tournament_id.eq(id),
            entries::version_id.eq(version.id),
            entries::is_pinned.eq(is_numbered || bot.path().is_some()),
            entries::is_numbered.eq(is_numbered),
            entries::is_listed.eq(is_listed),
        )
    });
    diesel::insert_into(entries::table).values(rows.collect::<Vec<_>>()).execute(connection).await?;
    Ok(())
}

async fn remove(connection: &mut AsyncPgConnection, id: i64, bot: &Version) -> Result<usize> {
    let versions =
        named_versions::table.filter(named_versions::bot_id.eq(bot.bot_id)).select(named_versions::id);
    let entered = entries::table.filter(entries::tournament_id.eq(id)).filter(entries::is_listed.eq(false));
    Ok(diesel::delete(entered.filter(entries::version_id.eq_any(versions))).execute(connection).await?)
}

/// Who would play if it started at that moment, and how many of them, at the front, are from the file.
/// An entry lapses while its bot is retired or its owner banned.
pub(super) async fn field(
    connection: &mut AsyncPgConnection,
    tournament: &Tournament,
    moment: DateTime<Utc>,
) -> Result<(Vec<Entrant>, usize)> {
    let rows: Vec<Row> = diesel::sql_query(
        "SELECT is_numbered, is_listed, coalesce((
            SELECT id FROM versions
            WHERE NOT is_pinned AND bot_id = entered.bot_id AND number > entered.number
                AND $2 = ANY (games) AND created_at <= $3
            ORDER BY number DESC LIMIT 1), version_id) AS version_id
        FROM entries JOIN named_versions AS entered ON entered.id = version_id JOIN users ON users.id = owner_id
        WHERE tournament_id = $1 AND (is_listed OR NOT (is_retired OR is_banned))
        ORDER BY entries.id",
    )
    .bind::<BigInt, _>(tournament.id)
    .bind::<Text, _>(tournament.conditions.variant.game().name())
    .bind::<Timestamptz, _>(moment)
    .load(connection)
    .await?;
    let versions = versions_by_id(connection, rows.iter().map(|row| row.version_id).collect()).await?;
    let versions: HashMap<_, _> = versions.into_iter().map(|version| (version.id, version)).collect();
    let names = distinct_names(rows.iter().map(|row| match &versions[&row.version_id] {
        version if row.is_numbered => version.reference().to_string(),
        version => version.bot(),
    }));
    let field =
        rows.iter().zip(names).map(|(row, name)| Entrant { name, bot: versions[&row.version_id].clone() });
    Ok((field.collect(), rows.iter().filter(|row| row.is_listed).count()))
}
