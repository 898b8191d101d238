//! A private tournament's roster: who is on it, and which account has each row.

use std::collections::{HashMap, HashSet};

use arena_tournaments::house;
use arena_tournaments::plan::RosterRow;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde::Serialize;
use utoipa::ToSchema;

use super::entries::entrants_or_entries;
use super::roster_policy::{StoredRosterRow, merge_roster};
use crate::accounts::names;
use crate::schema::{members, roster, users};
use crate::tournaments::rows::{find_tournament, lock_tournament};
use crate::{Access, Entrant, Error, Result, Role, Store, Tournament, Wakeup};

const ROWS_PER_INSERT: usize = 5000;

/// Its fields in JSON are a public contract.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, ToSchema)]
pub struct RosterLine {
    pub id: String,
    pub name: String,
    /// The account that has the row. A deleted one keeps it, as `deleted~ID`.
    pub user: Option<String>,
    /// Their bots' names in the table. Empty if they have not entered.
    pub bots: Vec<String>,
    /// The code of the row's own link, until somebody has the row.
    pub invite_code: Option<String>,
    /// A name that an earlier file gave for the row, and that no account had.
    pub unmatched_user: Option<String>,
}

impl Store {
    /// For the organizer, in the order of the file. Empty if there is no roster.
    pub async fn roster(&self, access: Access) -> Result<Vec<RosterLine>> {
        let connection = &mut *self.connection().await?;
        let tournament = find_tournament(connection, Access::full(access.managed_id()?)).await?;
        let mut bots = HashMap::<_, Vec<_>>::new();
        for entrant in entrants_or_entries(connection, &tournament).await? {
            bots.entry(entrant.bot.owner_id).or_default().push(entrant.name);
        }
        let rows = current_rows(tournament.series_root_id()).left_join(users::table).order(roster::position);
        let rows: Vec<(StoredRosterRow, Option<String>)> =
            rows.select((StoredRosterRow::as_select(), users::name.nullable())).load(connection).await?;
        let lines = rows.into_iter().map(|(row, user)| RosterLine {
            bots: row.user_id.and_then(|id| bots.remove(&id)).unwrap_or_default(),
            invite_code: user.is_none().then_some(row.code),
            unmatched_user: row.unmatched_user.filter(|_| user.is_none()),
            id: row.id,
            name: row.name,
            user,
        });
        Ok(lines.collect())
    }

    /// A row keeps its link and, unless the file names another, its account. Whoever is left without a row loses
    /// sight of the tournament, and their entries lapse.
    pub async fn replace_roster(&self, access: Access, file: Vec<RosterRow>) -> Result<()> {
        let id = access.managed_id()?;
        let replace = async |connection: &mut AsyncPgConnection| {
            let tournament = lock_tournament(connection, id).await?;
            if !tournament.is_private {
                return Err(Error::Invalid("only a private tournament has a roster".into()));
            }
            let root_id = lock_tournament(connection, tournament.series_root_id()).await?.id;
            let own = roster::table.filter(roster::tournament_id.eq(root_id));
            let old = diesel::delete(own).returning(StoredRosterRow::as_returning()).load(connection).await?;
            let rows = resolve_roster(connection, &file, old).await?;
            diesel::delete(members::table.filter(members::tournament_id.eq(root_id)))
                .execute(connection)
                .await?;
            insert_roster(connection, root_id, rows).await?;
            Wakeup::Tournament(root_id).send(connection).await
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, replace).await
    }
}

#[diesel::dsl::auto_type(no_type_alias)]
pub(super) fn current_rows(tournament_id: i64) -> _ {
    roster::table.filter(roster::tournament_id.eq(tournament_id).and(roster::is_dropped.eq(false)))
}

/// The rows to store for this file.
pub(crate) async fn resolve_roster(
    connection: &mut AsyncPgConnection,
    file: &[RosterRow],
    old: Vec<StoredRosterRow>,
) -> Result<Vec<StoredRosterRow>> {
    let keys: Vec<_> = file.iter().filter_map(|row| row.user.as_deref().map(names::key)).collect();
    let found = users::table.filter(users::name_key.eq_any(keys));
    let found = found.select((users::name_key, (users::id, users::role.eq(Role::Guest.name()))));
    merge_roster(file, old, &found.load(connection).await?.into_iter().collect())
}

pub(crate) async fn insert_roster(
    connection: &mut AsyncPgConnection,
    id: i64,
    rows: Vec<StoredRosterRow>,
) -> Result<()> {
    let place = |(position, row): (i32, StoredRosterRow)| {
        (roster::tournament_id.eq(id), roster::position.eq(position), row)
    };
    for some in (0..).zip(rows).map(place).collect::<Vec<_>>().chunks(ROWS_PER_INSERT) {
        diesel::insert_into(roster::table).values(some.to_vec()).execute(connection).await?;
    }
    Ok(())
}

/// For the organizer, if others' bots play whose owners have no row.
pub(crate) async fn roster_warning(
    connection: &mut AsyncPgConnection,
    tournament: &Tournament,
    entrants: &[Entrant],
) -> Result<Option<String>> {
    let owners: Vec<Option<i64>> =
        current_rows(tournament.series_root_id()).select(roster::user_id).load(connection).await?;
    let owners: HashSet<_> = owners.into_iter().collect();
    let strays = entrants.iter().filter(|entrant| {
        let owner = entrant.bot.owner_id;
        entrant.bot.owner != house::OWNER
            && owner != tournament.organizer_id
            && !owners.contains(&Some(owner))
    });
    let names: Vec<_> = strays.map(|entrant| entrant.name.as_str()).collect();
    Ok((!owners.is_empty() && !names.is_empty()).then(|| {
        format!(
            "These bots' owners are not on the roster, so their results have no id: {}.",
            names.join(", ")
        )
    }))
}
