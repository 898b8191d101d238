//! How users come to be: as guests, by registering, or as the first admin.

use diesel::prelude::*;
use diesel::result::{DatabaseErrorKind, Error as DieselError};
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};

use super::links::{check_setup_secret, spend_setup_secret};
use super::users::{insert_if_absent, keep_former_name, named, usable_name};
use super::{names, passwords};
use crate::chat::inbox;
use crate::schema::users;
use crate::{Result, Role, SecretKind, SignUpRoute, Store, StoreRefusal, User, Wakeup, random};

const GUEST_NAME_TRIES: usize = 10;

impl Store {
    /// Says why nobody may register this way.
    pub async fn check_sign_up(&self, route: SignUpRoute<'_>) -> Result<()> {
        let Some(secret) = self.settings().await?.sign_up.secret_to_check(route)? else { return Ok(()) };
        if let SignUpRoute::Setup(_) = route {
            return check_setup_secret(&mut *self.connection().await?, secret).await;
        }
        self.authenticate(SecretKind::Invitation, secret)
            .await?
            .map(drop)
            .ok_or(StoreRefusal::SpentLink.into())
    }

    /// `name_for` makes a name from a random number.
    pub async fn create_guest(&self, name_for: impl Fn(u64) -> String) -> Result<User> {
        self.check_sign_up(SignUpRoute::Direct).await?;
        let (connection, mut name) = (&mut *self.connection().await?, String::new());
        for _ in 0..GUEST_NAME_TRIES {
            name = usable_name(&name_for(random::number()?))?;
            if let Some(guest) = insert_if_absent(connection, &name, Role::Guest).await? {
                return Ok(guest);
            }
        }
        Err(StoreRefusal::NameTaken { name }.into())
    }

    pub async fn rename_guest(&self, guest: &User, name: &str) -> Result<User> {
        let (name, connection) = (usable_name(name)?, &mut *self.connection().await?);
        let renamed = rename(connection, guest, &name).await?.ok_or(StoreRefusal::NotAGuest)?;
        Wakeup::Lobby.send(connection).await.and(Ok(renamed))
    }

    /// Makes a player, or the first admin. A guest who registers keeps their games and ratings.
    pub async fn register(
        &self,
        name: &str,
        password: &str,
        route: SignUpRoute<'_>,
        guest: Option<&User>,
    ) -> Result<User> {
        self.check_sign_up(route).await?;
        let name = &usable_name(name)?;
        let hash = passwords::hash(password).await?;
        let register = async |connection: &mut AsyncPgConnection| {
            let (mut user, mut role) = (None, Role::Player);
            if let SignUpRoute::Setup(secret) = route {
                spend_setup_secret(connection, secret).await?;
                (user, role) = (unclaimed(connection, name).await?, Role::Admin);
            }
            if let (None, Some(guest)) = (&user, guest) {
                user = rename(connection, guest, name).await?;
            }
            if user.is_none() {
                user = insert_if_absent(connection, name, role).await?;
            }
            let user = user.ok_or_else(|| StoreRefusal::NameTaken { name: name.clone() })?;
            let values = (users::password_hash.eq(&hash), users::role.eq(role.name()));
            diesel::update(users::table.find(user.id)).set(values).execute(connection).await?;
            Ok(User { role, ..user })
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, register).await
    }
}

/// Whoever has the set-up link also ran `arena admin token`, and may take a user that it made.
async fn unclaimed(connection: &mut AsyncPgConnection, name: &str) -> Result<Option<User>> {
    let found = named(name).filter(users::password_hash.is_null()).filter(users::role.ne(Role::Guest.name()));
    Ok(found.select(User::as_select()).first(connection).await.optional()?)
}

/// `None` if they are not a guest.
async fn rename(connection: &mut AsyncPgConnection, guest: &User, name: &str) -> Result<Option<User>> {
    keep_former_name(connection, guest.id).await?;
    let update = diesel::update(users::table.find(guest.id).filter(users::role.eq(Role::Guest.name())))
        .set((users::name.eq(name), users::name_key.eq(names::key(name))));
    match update.returning(User::as_returning()).get_result(connection).await.optional() {
        Err(DieselError::DatabaseError(DatabaseErrorKind::UniqueViolation, _)) => {
            Err(StoreRefusal::NameTaken { name: name.into() }.into())
        }
        renamed => {
            let renamed = renamed?;
            inbox::wake_correspondents(connection, guest.id).await.and(Ok(renamed))
        }
    }
}
