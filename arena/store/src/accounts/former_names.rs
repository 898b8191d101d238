//! Finding the person whom a page showed, whatever has become of their name since.

use arena_tournaments::house;
use diesel::dsl::exists;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::names;
use crate::schema::{former_names, users};
use crate::{Result, Store, StoreRefusal, User};

impl Store {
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

async fn with_id(connection: &mut AsyncPgConnection, id: i64) -> Result<Option<User>> {
    let user = users::table.find(id).filter(users::name_key.ne(house::OWNER)).select(User::as_select());
    Ok(user.first(connection).await.optional()?)
}

/// Comes before the user's name is changed.
pub(super) async fn keep(connection: &mut AsyncPgConnection, user_id: i64) -> Result<()> {
    let present = users::table.find(user_id).select((users::id, users::name_key));
    diesel::insert_into(former_names::table)
        .values(present)
        .into_columns((former_names::user_id, former_names::name_key))
        .on_conflict_do_nothing()
        .execute(connection)
        .await?;
    Ok(())
}
