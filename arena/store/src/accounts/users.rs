//! Creating users, and finding them by their present or former names.

use arena_tournaments::house;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::names;
use crate::schema::{former_names, users};
use crate::{Result, Role, Store, StoreRefusal, User};

impl Store {
    /// Only its games and bots are left, under a name that nobody can sign in to.
    pub async fn is_deleted(&self, user: &User) -> Result<bool> {
        Ok(users::table.find(user.id).select(users::is_deleted).first(&mut self.connection().await?).await?)
    }

    /// Anyone but the house.
    pub async fn user(&self, name: &str) -> Result<User> {
        refuse_house(name)?;
        let found = named(name).select(User::as_select()).first(&mut self.connection().await?).await;
        Ok(found.optional()?.ok_or(StoreRefusal::UnknownUser)?)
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

    /// The user with this id. The name must be one that they have or had, so that nobody can list the accounts by
    /// counting. Without an id, as when a name is typed, it is whoever has the name now.
    pub async fn user_shown_as(&self, name: &str, id: Option<i64>) -> Result<User> {
        let Some(id) = id else { return self.user(name).await };
        let (key, connection) = (names::key(name), &mut *self.connection().await?);
        let was_theirs = diesel::select(exists(former_names::table.find((id, &key))));
        let was_theirs: bool = was_theirs.get_result(connection).await?;
        let user = with_id(connection, id).await?;
        Ok(user
            .filter(|user| was_theirs || names::key(&user.name) == key)
            .ok_or(StoreRefusal::AccountGone)?)
    }

    /// For an id that the caller is known to have been shown.
    pub async fn user_with_id(&self, id: i64) -> Result<Option<User>> {
        with_id(&mut *self.connection().await?, id).await
    }
}

#[diesel::dsl::auto_type(no_type_alias)]
pub(crate) fn named(name: &str) -> _ {
    let key: String = names::key(name);
    users::table.filter(users::name_key.eq(key))
}

/// One who can sign in and use the console.
pub(super) async fn has_usable_admin(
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
    Ok(named(name).select(User::as_select()).first(connection).await?)
}

pub(super) async fn insert_if_absent(
    connection: &mut AsyncPgConnection,
    name: &str,
    role: Role,
) -> Result<Option<User>> {
    let row = (users::name.eq(name), users::name_key.eq(names::key(name)), users::role.eq(role.name()));
    let insert = diesel::insert_into(users::table).values(row).on_conflict_do_nothing();
    Ok(insert.returning(User::as_returning()).get_result(connection).await.optional()?)
}

/// The name in its plain form, if a user may have it.
pub(super) fn usable_name(name: &str) -> Result<String> {
    refuse_house(name).and(Ok(names::checked(name)?))
}

fn refuse_house(name: &str) -> Result<()> {
    if names::key(name) == house::OWNER { Err(StoreRefusal::HouseName.into()) } else { Ok(()) }
}

async fn with_id(connection: &mut AsyncPgConnection, id: i64) -> Result<Option<User>> {
    let user = users::table.find(id).filter(users::name_key.ne(house::OWNER)).select(User::as_select());
    Ok(user.first(connection).await.optional()?)
}

/// Comes before the user's name is changed.
pub(super) async fn keep_former_name(connection: &mut AsyncPgConnection, user_id: i64) -> Result<()> {
    let present = users::table.find(user_id).select((users::id, users::name_key));
    diesel::insert_into(former_names::table)
        .values(present)
        .into_columns((former_names::user_id, former_names::name_key))
        .on_conflict_do_nothing()
        .execute(connection)
        .await?;
    Ok(())
}
