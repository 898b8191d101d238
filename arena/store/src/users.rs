use std::str::FromStr;

use arena_tournaments::house;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde::{Deserialize, Serialize};

use crate::schema::users;
use crate::{Error, Refusal, Result, Store, bots, credentials, names};

/// Each role may do all that the ones before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Plays and chats, for as long as the browser keeps its sign-in.
    Guest,
    /// Uploads bots.
    Player,
    /// Starts tournaments.
    Organizer,
    /// Runs the site.
    Admin,
}

impl Role {
    /// Those that can be given.
    pub const REGISTERED: [Role; 3] = [Role::Player, Role::Organizer, Role::Admin];

    pub fn name(self) -> &'static str {
        ["guest", "player", "organizer", "admin"][self as usize]
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(text: &str) -> Result<Role> {
        let known = Role::REGISTERED.into_iter().find(|role| role.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| {
            Error::Invalid(format!("there is no role `{text}`; use player, organizer or admin"))
        })
    }
}

impl TryFrom<String> for Role {
    type Error = Error;

    fn try_from(text: String) -> Result<Role> {
        if text == Role::Guest.name() { Ok(Role::Guest) } else { text.parse() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Queryable, Selectable, Serialize)]
#[diesel(table_name = users)]
pub struct User {
    pub id: i64,
    pub name: String,
    #[diesel(deserialize_as = String)]
    pub role: Role,
    #[serde(skip)]
    pub is_muted: bool,
    #[serde(skip)]
    pub is_banned: bool,
}

impl User {
    /// Whoever holds a guest's sign-in has proved nothing, so must gain nothing by the name.
    pub(crate) fn refuse_guest(&self) -> Result<()> {
        if self.role == Role::Guest {
            Err(Refusal::IsGuest { name: self.name.clone() }.into())
        } else {
            Ok(())
        }
    }
}

impl Store {
    /// Only its games and bots are left, under a name that nobody can sign in to.
    pub async fn is_deleted(&self, user: &User) -> Result<bool> {
        Ok(users::table.find(user.id).select(users::is_deleted).first(&mut self.connection().await?).await?)
    }

    /// Anyone but the house.
    pub async fn user(&self, name: &str) -> Result<User> {
        refuse_house(name)?;
        let query = users::table.filter(users::name_key.eq(names::key(name))).select(User::as_select());
        query
            .first(&mut self.connection().await?)
            .await
            .optional()?
            .ok_or_else(|| Refusal::UnknownUser.into())
    }

    /// The user of this name, created without a password if absent, and raised to the role if below it.
    pub async fn ensure_user(&self, name: &str, role: Role) -> Result<User> {
        let name = &usable_name(name)?;
        let user = find_or_create(&mut *self.connection().await?, name).await?;
        if user.role < role { self.set_role(name, role).await } else { Ok(user) }
    }

    pub async fn set_role(&self, name: &str, role: Role) -> Result<User> {
        let user = self.user(name).await?;
        user.refuse_guest()?;
        if user.is_banned && role > user.role {
            return Err(Refusal::Banned.into());
        }
        let set = async |connection: &mut AsyncPgConnection| {
            if user.role == Role::Admin && role != Role::Admin {
                // Admins who demote each other, or leave, take turns by this lock.
                bots::lock_bots(connection).await?;
                if has_usable_admin(connection, None).await?
                    && !has_usable_admin(connection, Some(user.id)).await?
                {
                    return Err(Refusal::LastAdmin.into());
                }
                // They may have made a password link for another admin, and kept it.
                credentials::end_all_links(connection).await?;
            }
            let row = diesel::update(users::table.find(user.id));
            Ok::<_, Error>(row.set(users::role.eq(role.name())).execute(connection).await?)
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, set).await?;
        Ok(User { role, ..user })
    }

    /// Registered users in the order of their names, from the one after `after`.
    pub async fn users(&self, after: &str, limit: i64) -> Result<Vec<User>> {
        let query = users::table
            .filter(users::name_key.gt(names::key(after)))
            .filter(users::role.ne(Role::Guest.name()))
            .filter(users::name_key.ne(house::OWNER));
        Ok(query
            .order(users::name_key)
            .limit(limit)
            .select(User::as_select())
            .load(&mut self.connection().await?)
            .await?)
    }
}

/// One who can sign in and use the console.
pub(crate) async fn has_usable_admin(
    connection: &mut AsyncPgConnection,
    besides: Option<i64>,
) -> Result<bool> {
    let admins = users::table
        .filter(users::role.eq(Role::Admin.name()).and(users::id.ne(besides.unwrap_or_default())))
        .filter(users::password_hash.is_not_null().and(users::is_banned.eq(false)));
    Ok(diesel::select(exists(admins)).get_result(connection).await?)
}

pub(crate) async fn find_or_create(connection: &mut AsyncPgConnection, name: &str) -> Result<User> {
    insert_if_absent(connection, name, Role::Player).await?;
    Ok(users::table
        .filter(users::name_key.eq(names::key(name)))
        .select(User::as_select())
        .first(connection)
        .await?)
}

pub(crate) async fn insert_if_absent(
    connection: &mut AsyncPgConnection,
    name: &str,
    role: Role,
) -> Result<Option<User>> {
    let row = (users::name.eq(name), users::name_key.eq(names::key(name)), users::role.eq(role.name()));
    let insert = diesel::insert_into(users::table).values(row).on_conflict_do_nothing();
    Ok(insert.returning(User::as_returning()).get_result(connection).await.optional()?)
}

/// The name in its plain form, if a user may have it.
pub(crate) fn usable_name(name: &str) -> Result<String> {
    refuse_house(name).and(Ok(names::checked(name)?))
}

fn refuse_house(name: &str) -> Result<()> {
    if names::key(name) == house::OWNER { Err(Refusal::HouseName.into()) } else { Ok(()) }
}
