use std::str::FromStr;

use arena_tournaments::house;
use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use serde::Serialize;
use tokio::sync::Semaphore;

use crate::schema::users;
use crate::{Error, Result, SecretKind, Store, credentials, names};

const PASSWORD_CHARS: std::ops::RangeInclusive<usize> = 8..=256;
/// Each hash takes 19 MiB, so a crowd signing in has to queue.
static HASHING: Semaphore = Semaphore::const_new(4);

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
        let name = names::checked("user", name)?;
        refuse_house(name)?;
        let hash = hash_password(password).await?;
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
                created.ok_or_else(|| Error::Taken(format!("the name {name} is taken; choose another")))
            })
            .await
    }

    /// The user, if the password is theirs.
    pub async fn check_password(&self, name: &str, password: &str) -> Result<User> {
        let query = users::table
            .filter(users::name_key.eq(names::key(name)))
            .select((User::as_select(), users::password_hash));
        let found: Option<(User, Option<String>)> =
            query.first(&mut self.connection().await?).await.optional()?;
        let refuse = |message: &str| Err(Error::WrongCredentials(message.into()));
        let (user, hash) = match found {
            None => return refuse("nobody has that name; check it, or register"),
            Some((_, None)) => return refuse("that user has no password, only API tokens"),
            Some((user, Some(hash))) => (user, hash),
        };
        let password = password.to_owned();
        let verify = move || {
            PasswordHash::new(&hash)
                .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        };
        if off_the_runtime(verify).await? { Ok(user) } else { refuse("the password is wrong") }
    }

    /// The user whose password this link sets.
    pub async fn user_of_password_secret(&self, secret: &str) -> Result<User> {
        self.authenticate(SecretKind::Password, secret).await?.ok_or_else(credentials::spent)
    }

    pub async fn set_password(&self, secret: &str, password: &str) -> Result<User> {
        let user = self.user_of_password_secret(secret).await?;
        let hash = hash_password(password).await?;
        let set = async |connection: &mut AsyncPgConnection| {
            credentials::spend_password_secret(connection, &user, secret).await?;
            diesel::update(users::table.find(user.id))
                .set(users::password_hash.eq(hash))
                .execute(connection)
                .await?;
            Ok::<_, Error>(())
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, set).await?;
        Ok(user)
    }

    /// Anyone but the house.
    pub async fn user(&self, name: &str) -> Result<User> {
        refuse_house(name)?;
        let query = users::table.filter(users::name_key.eq(names::key(name))).select(User::as_select());
        query
            .first(&mut self.connection().await?)
            .await
            .optional()?
            .ok_or_else(|| Error::NotFound("nobody has that name".into()))
    }

    /// The user of this name, created without a password if absent, and raised to the role if below it.
    pub async fn ensure_user(&self, name: &str, role: Role) -> Result<User> {
        let name = names::checked("user", name)?;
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
    if names::key(name) == house::OWNER {
        return Err(Error::Taken(format!(
            "the name {} belongs to the arena's own bots; choose another",
            house::OWNER
        )));
    }
    Ok(())
}

async fn hash_password(password: &str) -> Result<String> {
    if !PASSWORD_CHARS.contains(&password.chars().count()) {
        return Err(Error::Invalid(format!(
            "a password has {} to {} characters",
            PASSWORD_CHARS.start(),
            PASSWORD_CHARS.end()
        )));
    }
    let password = password.to_owned();
    let hash = move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string());
    off_the_runtime(hash).await?.map_err(Error::internal)
}

async fn off_the_runtime<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = HASHING.acquire().await.map_err(Error::internal)?;
    tokio::task::spawn_blocking(move || (work(), turn).0).await.map_err(Error::internal)
}
