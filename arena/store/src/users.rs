use std::str::FromStr;

use arena_tournaments::house;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde::Serialize;

use crate::schema::users;
use crate::{Error, Refusal, Result, Store, credentials, names, passwords};

/// Each role may do all that the ones before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Uploads bots.
    Player,
    /// Starts tournaments.
    Organizer,
    /// Gives roles.
    Admin,
}

impl Role {
    pub const ALL: [Role; 3] = [Role::Player, Role::Organizer, Role::Admin];

    pub fn name(self) -> &'static str {
        ["player", "organizer", "admin"][self as usize]
    }
}

impl FromStr for Role {
    type Err = Error;

    fn from_str(text: &str) -> Result<Role> {
        let known = Role::ALL.into_iter().find(|role| role.name().eq_ignore_ascii_case(text.trim()));
        known.ok_or_else(|| {
            Error::Invalid(format!("there is no role `{text}`; use player, organizer or admin"))
        })
    }
}

impl TryFrom<String> for Role {
    type Error = Error;

    fn try_from(text: String) -> Result<Role> {
        text.parse()
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Queryable, Selectable, Serialize)]
#[diesel(table_name = users)]
pub struct User {
    pub id: i64,
    pub name: String,
    #[diesel(deserialize_as = String)]
    pub role: Role,
}

impl Store {
    /// Creates a player, or with the secret of the set-up link, the first admin.
    pub async fn register(&self, name: &str, password: &str, setup_secret: Option<&str>) -> Result<User> {
        let name = &names::checked(name)?;
        refuse_house(name)?;
        let hash = passwords::hash(password).await?;
        let mut connection = self.connection().await?;
        connection
            .transaction(async |connection| {
                let created = match setup_secret {
                    Some(secret) => {
                        credentials::spend_setup_secret(connection, secret).await?;
                        make_first_admin(connection, name, &hash).await?
                    }
                    None => insert_if_absent(connection, name, Some(&hash)).await?,
                };
                created.ok_or_else(|| Refusal::NameTaken { name: name.clone() }.into())
            })
            .await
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
        let name = &names::checked(name)?;
        refuse_house(name)?;
        let user = find_or_create(&mut *self.connection().await?, name).await?;
        if user.role < role { self.set_role(name, role).await } else { Ok(user) }
    }

    pub async fn set_role(&self, name: &str, role: Role) -> Result<User> {
        let user = self.user(name).await?;
        diesel::update(users::table.find(user.id))
            .set(users::role.eq(role.name()))
            .execute(&mut self.connection().await?)
            .await?;
        if user.role == Role::Admin && role != Role::Admin {
            // They may have made one for another admin, and kept it.
            credentials::end_all_password_links(&mut *self.connection().await?).await?;
        }
        Ok(User { role, ..user })
    }

    /// Users in the order of their names, from the one after `after`.
    pub async fn users(&self, after: &str, limit: i64) -> Result<Vec<User>> {
        let query = users::table
            .filter(users::name_key.gt(names::key(after)))
            .filter(users::name_key.ne(house::OWNER));
        Ok(query
            .order(users::name_key)
            .limit(limit)
            .select(User::as_select())
            .load(&mut self.connection().await?)
            .await?)
    }
}

pub(crate) async fn has_admin_with_password(connection: &mut AsyncPgConnection) -> Result<bool> {
    let admins =
        users::table.filter(users::role.eq(Role::Admin.name())).filter(users::password_hash.is_not_null());
    Ok(diesel::select(exists(admins)).get_result(connection).await?)
}

pub(crate) async fn find_or_create(connection: &mut AsyncPgConnection, name: &str) -> Result<User> {
    insert_if_absent(connection, name, None).await?;
    Ok(users::table
        .filter(users::name_key.eq(names::key(name)))
        .select(User::as_select())
        .first(connection)
        .await?)
}

/// Whoever has the set-up link also ran `arena admin token`, and may take a user that it made.
async fn make_first_admin(
    connection: &mut AsyncPgConnection,
    name: &str,
    hash: &str,
) -> Result<Option<User>> {
    let unclaimed =
        users::table.find(find_or_create(connection, name).await?.id).filter(users::password_hash.is_null());
    let update =
        diesel::update(unclaimed).set((users::password_hash.eq(hash), users::role.eq(Role::Admin.name())));
    Ok(update.returning(User::as_returning()).get_result(connection).await.optional()?)
}

async fn insert_if_absent(
    connection: &mut AsyncPgConnection,
    name: &str,
    hash: Option<&str>,
) -> Result<Option<User>> {
    let row = (
        users::name.eq(name),
        users::name_key.eq(names::key(name)),
        users::password_hash.eq(hash),
        users::role.eq(Role::Player.name()),
    );
    let insert = diesel::insert_into(users::table).values(row).on_conflict_do_nothing();
    Ok(insert.returning(User::as_returning()).get_result(connection).await.optional()?)
}

fn refuse_house(name: &str) -> Result<()> {
    if names::key(name) == house::OWNER { Err(Refusal::HouseName.into()) } else { Ok(()) }
}
