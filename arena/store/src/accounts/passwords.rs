//! Checking and changing passwords, which are stored as Argon2id hashes.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use chrono::{DateTime, Utc};
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use sha2::{Digest, Sha256};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use super::links::end_sessions_and_links;
use super::users::named;
use crate::chat::inbox;
use crate::schema::users;
use crate::{Error, Result, SecretKind, Store, StoreRefusal, User};

const LEAST_CHARS: usize = 8;
const MOST_CHARS: usize = 256;
/// Each hash takes 19 MiB, so a crowd signing in has to queue.
static HASHING: Semaphore = Semaphore::const_new(4);

impl Store {
    /// The user, if the password is theirs and they are not banned.
    pub async fn check_password(&self, name: &str, password: &str) -> Result<User> {
        let user = self.password_owner(name, password).await?;
        if user.is_banned { Err(StoreRefusal::Banned.into()) } else { Ok(user) }
    }

    /// The user, if the password is theirs, even if they are banned.
    pub async fn password_owner(&self, name: &str, password: &str) -> Result<User> {
        let query = named(name).select((User::as_select(), users::password_hash));
        let found: Option<(User, Option<String>)> =
            query.first(&mut self.connection().await?).await.optional()?;
        let (user, hash) = found.ok_or(StoreRefusal::UnknownUser)?;
        user.refuse_guest()?;
        let (hash, password) = (hash.ok_or(StoreRefusal::NoPassword)?, plain(password));
        let verify = move || {
            PasswordHash::new(&hash)
                .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        };
        if off_the_runtime(verify).await? { Ok(user) } else { Err(StoreRefusal::WrongPassword.into()) }
    }

    /// What a browser keeps to show that it once had this user's present password. It opens nothing, and the hash's
    /// salt keeps it from being guessed or from helping to guess. `None` unless they have a password.
    pub async fn password_receipt(&self, name: &str) -> Result<Option<String>> {
        let query = named(name).select(users::password_hash);
        let hash: Option<Option<String>> = query.first(&mut self.connection().await?).await.optional()?;
        Ok(hash.flatten().map(|hash| hex::encode(&Sha256::digest(hash)[..16])))
    }

    /// When the account was made, if somebody can sign in to it.
    pub async fn registered_at(&self, user: &User) -> Result<Option<DateTime<Utc>>> {
        let query = users::table.find(user.id).filter(users::password_hash.is_not_null());
        Ok(query.select(users::created_at).first(&mut self.connection().await?).await.optional()?)
    }

    /// Ends all the user's sign-ins too.
    pub async fn change_password(&self, user: &User, old: &str, new: &str) -> Result<()> {
        self.replace_password(&self.check_password(&user.name, old).await?, new, None).await
    }

    /// The user whose password this link sets.
    pub async fn user_of_password_secret(&self, secret: &str) -> Result<User> {
        Ok(self.authenticate(SecretKind::Password, secret).await?.ok_or(StoreRefusal::SpentLink)?)
    }

    /// Spends the link, ends all the user's sign-ins, and empties their inbox, which the admin who made the link could
    /// otherwise read.
    pub async fn set_password(&self, secret: &str, password: &str) -> Result<User> {
        let user = self.user_of_password_secret(secret).await?;
        self.replace_password(&user, password, Some(secret)).await.and(Ok(user))
    }

    async fn replace_password(&self, user: &User, password: &str, link_secret: Option<&str>) -> Result<()> {
        let hash = hash(password).await?;
        let replace = async |connection: &mut AsyncPgConnection| {
            end_sessions_and_links(connection, user, link_secret).await?;
            diesel::update(users::table.find(user.id))
                .set(users::password_hash.eq(hash))
                .execute(connection)
                .await?;
            if link_secret.is_some() {
                inbox::empty(connection, user.id).await?;
            }
            Ok(())
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, replace).await
    }
}

pub(super) async fn hash(password: &str) -> Result<String> {
    let password = plain(password);
    if !(LEAST_CHARS..=MOST_CHARS).contains(&password.chars().count()) {
        return Err(StoreRefusal::BadPassword { least: LEAST_CHARS, most: MOST_CHARS }.into());
    }
    let hash = move || Argon2::default().hash_password(password.as_bytes()).map(|hash| hash.to_string());
    off_the_runtime(hash).await?.map_err(Error::internal)
}

/// Keyboards differ in how they encode the same letters.
fn plain(password: &str) -> String {
    password.nfkc().collect()
}

async fn off_the_runtime<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = HASHING.acquire().await.map_err(Error::internal)?;
    tokio::task::spawn_blocking(move || (work(), turn).0).await.map_err(Error::internal)
}
