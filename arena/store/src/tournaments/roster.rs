//! Who belongs to a private tournament: those on its roster or, if it has none, those who have its invite code.

use std::collections::HashMap;

use arena_tournaments::plan::RosterRow;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Access, lock};
use crate::schema::{members, roster, setups};
use crate::{Error, Refusal, Result, Store, User, names};

const ROWS_PER_INSERT: usize = 5000;

/// Its fields in JSON are a public contract.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct RosterLine {
    pub id: String,
    pub name: String,
    /// Their account, as the roster gave it or as they claimed the row.
    pub user: Option<String>,
    /// Their bots' names in the table. Empty if they have not entered.
    pub bots: Vec<String>,
}

impl Store {
    /// For the organizer. `None` for a public tournament and for a night's copy.
    pub async fn invite_code(&self, access: Access) -> Result<Option<String>> {
        let code = setups::table.find(access.managed_id()?).select(setups::invite_code);
        Ok(code.first(&mut self.connection().await?).await?)
    }

    /// The name of the tournament that this code admits to, and whether it asks for an id from its roster.
    pub async fn invitation(&self, id: i64, code: &str) -> Result<(String, bool)> {
        let connection = &mut *self.connection().await?;
        check_code(connection, id, code).await?;
        Ok((super::find(connection, Access::full(id)).await?.name, !rows(connection, id).await?.is_empty()))
    }

    /// Admits a user with the invite code. Where there is a roster, they must be on it or claim a free row by its id.
    pub async fn join(&self, id: i64, user: &User, code: &str, roster_id: Option<&str>) -> Result<Access> {
        let join = async |connection: &mut AsyncPgConnection| {
            check_code(connection, id, code).await?;
            lock(connection, id).await?;
            let (rows, key) = (rows(connection, id).await?, names::key(&user.name));
            if rows.is_empty() {
                let member = (members::tournament_id.eq(id), members::user_id.eq(user.id));
                diesel::insert_into(members::table)
                    .values(member)
                    .on_conflict_do_nothing()
                    .execute(connection)
                    .await?;
            } else if !rows.iter().any(|row| row.user.as_deref().is_some_and(|name| names::key(name) == key))
            {
                let asked = roster_id.unwrap_or_default().trim().to_lowercase();
                let position =
                    rows.iter().position(|row| row.user.is_none() && row.id.to_lowercase() == asked);
                diesel::update(roster::table.find((id, position.ok_or(Refusal::NotOnRoster)? as i32)))
                    .set((roster::user_name.eq(&user.name), roster::user_key.eq(key)))
                    .execute(connection)
                    .await?;
            }
            Ok::<_, Error>(())
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, join).await?;
        self.access(id, Some(user)).await
    }

    /// For the organizer, in the order of the file. Empty if there is no roster.
    pub async fn roster(&self, access: Access) -> Result<Vec<RosterLine>> {
        let connection = &mut *self.connection().await?;
        let tournament = super::find(connection, Access::full(access.managed_id()?)).await?;
        let mut bots = HashMap::<_, Vec<_>>::new();
        for entrant in super::scoreboard::field(connection, &tournament).await? {
            bots.entry(names::key(&entrant.bot.owner)).or_default().push(entrant.name);
        }
        let lines =
            rows(connection, tournament.home_id()).await?.into_iter().map(|RosterRow { id, name, user }| {
                let bots = user.as_ref().and_then(|user| bots.remove(&names::key(user))).unwrap_or_default();
                RosterLine { id, name, user, bots }
            });
        Ok(lines.collect())
    }

    /// A row that names no account keeps the one that it had. Entries stay, whoever has left the roster.
    pub async fn replace_roster(&self, access: Access, mut new: Vec<RosterRow>) -> Result<()> {
        let id = access.managed_id()?;
        let replace = async |connection: &mut AsyncPgConnection| {
            let tournament = lock(connection, id).await?;
            if !tournament.is_private {
                return Err(Error::Invalid("only a private tournament has a roster".into()));
            }
            let home_id = tournament.home_id();
            let named: Vec<_> = new.iter().filter_map(|row| row.user.as_deref().map(names::key)).collect();
            let claims =
                rows(connection, home_id).await?.into_iter().filter_map(|row| Some((row.id, row.user?)));
            let mut claims: HashMap<_, _> =
                claims.filter(|(_, user)| !named.contains(&names::key(user))).collect();
            new.iter_mut().for_each(|row| row.user = row.user.take().or(claims.remove(&row.id)));
            diesel::delete(roster::table.filter(roster::tournament_id.eq(home_id)))
                .execute(connection)
                .await?;
            diesel::delete(members::table.filter(members::tournament_id.eq(home_id)))
                .execute(connection)
                .await?;
            insert(connection, home_id, &new).await
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, replace).await
    }
}

async fn check_code(connection: &mut AsyncPgConnection, id: i64, code: &str) -> Result<()> {
    let stored: Option<Option<String>> =
        setups::table.find(id).select(setups::invite_code).first(connection).await.optional()?;
    let is_right = stored.flatten().is_some_and(|stored| stored.eq_ignore_ascii_case(code.trim()));
    if is_right { Ok(()) } else { Err(Refusal::WrongInviteCode.into()) }
}

async fn rows(connection: &mut AsyncPgConnection, id: i64) -> Result<Vec<RosterRow>> {
    let found = roster::table.filter(roster::tournament_id.eq(id)).order(roster::position);
    let rows = found.select((roster::id, roster::name, roster::user_name)).load(connection).await?;
    Ok(rows.into_iter().map(|(id, name, user)| RosterRow { id, name, user }).collect())
}

pub(super) async fn insert(connection: &mut AsyncPgConnection, id: i64, rows: &[RosterRow]) -> Result<()> {
    let mut ids_by_account = HashMap::new();
    for (row, user) in rows.iter().filter_map(|row| Some((row, row.user.as_deref()?))) {
        let cause = match (names::checked(user), ids_by_account.insert(names::key(user), &row.id)) {
            (Err(cause), _) => format!("{cause}; leave it empty if you do not know it"),
            (_, Some(other)) => format!("{other} has that account too; keep one of them"),
            _ => continue,
        };
        return Err(Error::Invalid(format!(
            "in the roster, {} has the account `{user}`, but {cause}",
            row.id
        )));
    }
    let values = (0..).zip(rows).map(|(position, row)| {
        (
            roster::tournament_id.eq(id),
            roster::position.eq(position),
            roster::id.eq(row.id.clone()),
            roster::name.eq(row.name.clone()),
            roster::user_name.eq(row.user.clone()),
            roster::user_key.eq(row.user.as_deref().map(names::key)),
        )
    });
    for some in values.collect::<Vec<_>>().chunks(ROWS_PER_INSERT) {
        diesel::insert_into(roster::table).values(some).execute(connection).await?;
    }
    Ok(())
}
