//! A private tournament's roster: who is on it, and which account has each row.

use std::collections::{HashMap, HashSet};

use arena_tournaments::house;
use arena_tournaments::plan::RosterRow;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde::Serialize;
use utoipa::ToSchema;

use super::{Access, Entrant, Tournament, lock};
use crate::schema::{members, roster, users};
use crate::{Error, Result, Role, Store, Wakeup, names, random};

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

#[derive(Clone, Queryable, Selectable, Insertable)]
#[diesel(table_name = roster, treat_none_as_default_value = false)]
pub(super) struct Row {
    pub id: String,
    pub name: String,
    pub user_id: Option<i64>,
    pub code: String,
    pub is_dropped: bool,
    has_joined: bool,
    unmatched_user: Option<String>,
}

impl Store {
    /// For the organizer, in the order of the file. Empty if there is no roster.
    pub async fn roster(&self, access: Access) -> Result<Vec<RosterLine>> {
        let connection = &mut *self.connection().await?;
        let tournament = super::find(connection, Access::full(access.managed_id()?)).await?;
        let mut bots = HashMap::<_, Vec<_>>::new();
        for entrant in super::scoreboard::field(connection, &tournament).await? {
            bots.entry(entrant.bot.owner_id).or_default().push(entrant.name);
        }
        let rows = current(tournament.home_id()).left_join(users::table).order(roster::position);
        let rows: Vec<(Row, Option<String>)> =
            rows.select((Row::as_select(), users::name.nullable())).load(connection).await?;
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
            let tournament = lock(connection, id).await?;
            if !tournament.is_private {
                return Err(Error::Invalid("only a private tournament has a roster".into()));
            }
            let home_id = lock(connection, tournament.home_id()).await?.id;
            let own = roster::table.filter(roster::tournament_id.eq(home_id));
            let old = diesel::delete(own).returning(Row::as_returning()).load(connection).await?;
            let rows = resolve(connection, &file, old).await?;
            diesel::delete(members::table.filter(members::tournament_id.eq(home_id)))
                .execute(connection)
                .await?;
            insert(connection, home_id, rows).await?;
            Wakeup::Tournament(home_id).send(connection).await
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, replace).await
    }
}

#[diesel::dsl::auto_type(no_type_alias)]
pub(super) fn current(tournament_id: i64) -> _ {
    roster::table.filter(roster::tournament_id.eq(tournament_id).and(roster::is_dropped.eq(false)))
}

/// As ids are compared.
pub(super) fn key(id: &str) -> String {
    id.trim().to_lowercase()
}

/// The file's rows with their accounts' ids, and then the `old` rows that it lacks, if somebody may still use them.
pub(super) async fn resolve(
    connection: &mut AsyncPgConnection,
    file: &[RosterRow],
    old: Vec<Row>,
) -> Result<Vec<Row>> {
    let keys: Vec<_> = file.iter().filter_map(|row| row.user.as_deref().map(names::key)).collect();
    let found = users::table.filter(users::name_key.eq_any(keys));
    let found = found.select((users::name_key, (users::id, users::role.eq(Role::Guest.name()))));
    let accounts: HashMap<String, (i64, bool)> = found.load(connection).await?.into_iter().collect();
    let named: HashSet<_> = accounts.values().map(|&(id, _)| id).collect();
    let unless_moved = |user_id: Option<i64>| user_id.filter(|id| !named.contains(id));
    let mut old: HashMap<_, _> = old.into_iter().map(|row| (key(&row.id), row)).collect();
    let (mut rows, mut ids_by_account) = (Vec::new(), HashMap::new());
    for RosterRow { id, name, user } in file {
        let old = old.remove(&key(id));
        let had = old.as_ref().and_then(|old| old.user_id);
        let refuse = |cause: &str| {
            let user = user.as_deref().unwrap_or_default();
            Err(Error::Invalid(format!("in the roster, {id} has the user `{user}`, but {cause}")))
        };
        let user_id = match user.as_deref().map(|user| accounts.get(&names::key(user))) {
            None => unless_moved(had),
            Some(Some(&(user_id, is_guest))) if !is_guest || had == Some(user_id) => Some(user_id),
            Some(_) => {
                return refuse(
                    "nobody has registered that name here; leave it empty, and send them their link",
                );
            }
        };
        if let Some(other) = user_id.and_then(|user_id| ids_by_account.insert(user_id, id)) {
            return refuse(&format!("{other} has that account too; keep one of them"));
        }
        let has_joined = had == user_id && old.as_ref().is_some_and(|old| old.has_joined);
        // Whoever loses a row knows its link.
        let kept = old.filter(|_| had.is_none() || had == user_id).map(|old| (old.code, old.unmatched_user));
        let (code, unmatched_user) = kept.map_or_else(|| random::code().map(|code| (code, None)), Ok)?;
        rows.push(Row {
            id: id.clone(),
            name: name.clone(),
            user_id,
            code,
            is_dropped: false,
            has_joined,
            unmatched_user,
        });
    }
    let dropped = old.into_values().filter(|row| match row.user_id {
        Some(_) => unless_moved(row.user_id).is_some(),
        None => !row.is_dropped,
    });
    rows.extend(dropped.map(|row| Row { is_dropped: true, ..row }));
    Ok(rows)
}

pub(super) async fn insert(connection: &mut AsyncPgConnection, id: i64, rows: Vec<Row>) -> Result<()> {
    let place =
        |(position, row): (i32, Row)| (roster::tournament_id.eq(id), roster::position.eq(position), row);
    for some in (0..).zip(rows).map(place).collect::<Vec<_>>().chunks(ROWS_PER_INSERT) {
        diesel::insert_into(roster::table).values(some.to_vec()).execute(connection).await?;
    }
    Ok(())
}

/// For the organizer, if others' bots play whose owners have no row.
pub(super) async fn warning(
    connection: &mut AsyncPgConnection,
    tournament: &Tournament,
    entrants: &[Entrant],
) -> Result<Option<String>> {
    let owners: Vec<Option<i64>> =
        current(tournament.home_id()).select(roster::user_id).load(connection).await?;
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
