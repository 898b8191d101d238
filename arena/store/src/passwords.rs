//! Checking and changing passwords, which are stored as Argon2id hashes.

use argon2::Argon2;
use argon2::password_hash::phc::PasswordHash;
use argon2::password_hash::{PasswordHasher, PasswordVerifier};
use diesel::prelude::*;
use diesel_async::{AsyncConnection, AsyncPgConnection, RunQueryDsl};
use tokio::sync::Semaphore;
use unicode_normalization::UnicodeNormalization;

use crate::schema::users;
use crate::{Error, Refusal, Result, SecretKind, Store, User, credentials, names};

const LEAST_CHARS: usize = 8;
const MOST_CHARS: usize = 256;
/// Each hash takes 19 MiB, so a crowd signing in has to queue.
static HASHING: Semaphore = Semaphore::const_new(4);

impl Store {
    /// The user, if the password is theirs.
    pub async fn check_password(&self, name: &str, password: &str) -> Result<User> {
        let query = users::table
            .filter(users::name_key.eq(names::key(name)))
            .select((User::as_select(), users::password_hash));
        let found: Option<(User, Option<String>)> =
            query.first(&mut self.connection().await?).await.optional()?;
        let (user, hash) = found.ok_or(Refusal::UnknownUser)?;
        user.refuse_guest()?;
        let (hash, password) = (hash.ok_or(Refusal::NoPassword)?, plain(password));
        let verify = move || {
            PasswordHash::new(&hash)
                .is_ok_and(|hash| Argon2::default().verify_password(password.as_bytes(), &hash).is_ok())
        };
        match off_the_runtime(verify).await? {
            false => Err(Refusal::WrongPassword.into()),
            true if user.is_banned => Err(Refusal::Banned.into()),
            true => Ok(user),
        }
    }

    /// Ends all the user's sign-ins too.
    pub async fn change_password(&self, user: &User, old: &str, new: &str) -> Result<()> {
        self.replace_password(&self.check_password(&user.name, old).await?, new, None).await
    }

    /// The user whose password this link sets.
    pub async fn user_of_password_secret(&self, secret: &str) -> Result<User> {
        Ok(self.authenticate(SecretKind::Password, secret).await?.ok_or(Refusal::SpentLink)?)
    }

    /// Spends the link, and ends all the user's sign-ins.
    pub async fn set_password(&self, secret: &str, password: &str) -> Result<User> {
        let user = self.user_of_password_secret(secret).await?;
        self.replace_password(&user, password, Some(secret)).await.and(Ok(user))
    }

    async fn replace_password(&self, user: &User, password: &str, link_secret: Option<&str>) -> Result<()> {
        let hash = hash(password).await?;
        let replace = async |connection: &mut AsyncPgConnection| {
            credentials::end_sessions_and_links(connection, user, link_secret).await?;
            diesel::update(users::table.find(user.id))
                .set(users::password_hash.eq(hash))
                .execute(connection)
                .await?;
            Ok(())
        };
        AsyncPgConnection::transaction(&mut *self.connection().await?, replace).await
    }
}

pub(crate) async fn hash(password: &str) -> Result<String> {
    let password = plain(password);
    if !(LEAST_CHARS..=MOST_CHARS).contains(&password.chars().count()) {
        return Err(Refusal::BadPassword { least: LEAST_CHARS, most: MOST_CHARS }.into());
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
