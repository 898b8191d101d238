//! Sign-ins, API tokens and one-time links: random secrets of which only a hash is stored.

use chrono::{DateTime, TimeDelta, Utc};
use diesel::dsl::now;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;
use sha2::{Digest, Sha256};
use utoipa::ToSchema;

use crate::schema::{credentials, users};
use crate::{Error, Result, Store, StoreRefusal, User, random};

pub const SESSION_DAYS: i64 = 90;
const MAX_LABEL_CHARS: usize = 60;
/// Of one user, and as many sign-ins.
const MOST_TOKENS: i64 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecretKind {
    Session,
    Token,
    /// Sets the user's password, once.
    Password,
    /// Lets any number of people register. It belongs to the admin who made it.
    Invitation,
}

impl SecretKind {
    pub(super) fn name(self) -> &'static str {
        match self {
            SecretKind::Session => "session",
            SecretKind::Token => "token",
            SecretKind::Password => "password",
            SecretKind::Invitation => "invitation",
        }
    }
}

/// A token or a sign-in, as its user sees it.
#[derive(Clone, Debug, Queryable, Serialize, ToSchema)]
pub struct Credential {
    pub id: i64,
    pub label: String,
    pub created_at: DateTime<Utc>,
    /// The request was made with it.
    pub is_in_use: bool,
}

impl Store {
    /// Signs the user in, and returns the secret for their cookie. `browser` tells their sign-ins apart. Past the
    /// limit, the oldest ends.
    pub async fn create_session(&self, user: &User, browser: &str) -> Result<String> {
        let mut connection = self.connection().await?;
        let expired = credentials::table
            .filter(credentials::user_id.eq(user.id))
            .filter(credentials::expires_at.lt(now));
        diesel::delete(expired).execute(&mut connection).await?;
        let own = credentials::table.filter(of_kind(user.id, SecretKind::Session.name()));
        let latest_first = own.select(credentials::id).order(credentials::id.desc());
        let surplus: Vec<i64> = latest_first.offset(MOST_TOKENS - 1).load(&mut connection).await?;
        if !surplus.is_empty() {
            diesel::delete(credentials::table.filter(credentials::id.eq_any(surplus)))
                .execute(&mut connection)
                .await?;
        }
        let expiry = Utc::now() + TimeDelta::days(SESSION_DAYS);
        issue(&mut connection, SecretKind::Session.name(), Some(user.id), browser, Some(expiry)).await
    }

    pub async fn end_session(&self, secret: &str) -> Result<()> {
        let session = credentials::table.filter(has_secret(SecretKind::Session.name(), secret));
        self.execute(diesel::delete(session)).await
    }

    /// Returns the token's secret, which cannot be had again.
    pub async fn create_token(&self, user: &User, label: &str) -> Result<String> {
        let label = label.trim();
        if label.chars().count() > MAX_LABEL_CHARS || label.contains(char::is_control) {
            return Err(StoreRefusal::BadLabel { most: MAX_LABEL_CHARS }.into());
        }
        let (kind, connection) = (SecretKind::Token.name(), &mut *self.connection().await?);
        let own = credentials::table.filter(of_kind(user.id, kind));
        if own.count().get_result::<i64>(connection).await? >= MOST_TOKENS {
            return Err(Error::Invalid(format!(
                "a user may have {MOST_TOKENS} tokens; revoke some at /account"
            )));
        }
        issue(connection, kind, Some(user.id), label, None).await
    }

    /// The user's tokens or sign-ins, oldest first. The one with the secret `in_use` is marked.
    pub async fn credentials(
        &self,
        user: &User,
        kind: SecretKind,
        in_use: Option<&str>,
    ) -> Result<Vec<Credential>> {
        let own = credentials::table.filter(of_kind(user.id, kind.name()));
        let is_in_use = credentials::digest.eq(in_use.map(digest).unwrap_or_default());
        let columns = (credentials::id, credentials::label, credentials::created_at, is_in_use);
        Ok(own
            .filter(is_current())
            .order(credentials::id)
            .select(columns)
            .load(&mut self.connection().await?)
            .await?)
    }

    /// Ends one of the user's own tokens or sign-ins.
    pub async fn revoke(&self, user: &User, id: i64) -> Result<()> {
        let own = credentials::table.find(id).filter(credentials::user_id.eq(user.id));
        self.execute(diesel::delete(own)).await
    }

    /// Ends one of the user's own tokens, and says whether there was one.
    pub async fn revoke_token(&self, user: &User, id: i64) -> Result<bool> {
        let token = credentials::table.find(id).filter(of_kind(user.id, SecretKind::Token.name()));
        Ok(diesel::delete(token).execute(&mut self.connection().await?).await? > 0)
    }

    /// A banned user's secrets open nothing.
    pub async fn authenticate(&self, kind: SecretKind, secret: &str) -> Result<Option<User>> {
        Ok(self.secret_owner(kind, secret).await?.filter(|user| !user.is_banned))
    }

    /// Whose secret this is, even if they are banned.
    pub async fn secret_owner(&self, kind: SecretKind, secret: &str) -> Result<Option<User>> {
        let secret_owner = credentials::table
            .inner_join(users::table)
            .filter(has_secret(kind.name(), secret))
            .filter(is_current());
        Ok(secret_owner.select(User::as_select()).first(&mut self.connection().await?).await.optional()?)
    }
}

pub(super) async fn issue(
    connection: &mut AsyncPgConnection,
    kind: &str,
    user_id: Option<i64>,
    label: &str,
    expires_at: Option<DateTime<Utc>>,
) -> Result<String> {
    let secret = format!("arena_{}", hex::encode(random::bytes::<24>()?));
    let row = (
        credentials::digest.eq(digest(&secret)),
        credentials::kind.eq(kind),
        credentials::user_id.eq(user_id),
        credentials::label.eq(label),
        credentials::expires_at.eq(expires_at),
    );
    diesel::insert_into(credentials::table).values(row).execute(connection).await?;
    Ok(secret)
}

pub(crate) fn digest(secret: &str) -> Vec<u8> {
    Sha256::digest(secret.trim()).to_vec()
}

#[diesel::dsl::auto_type(no_type_alias)]
pub(super) fn has_secret(kind: &'static str, secret: &str) -> _ {
    let hashed: Vec<u8> = digest(secret);
    credentials::kind.eq(kind).and(credentials::digest.eq(hashed))
}

#[diesel::dsl::auto_type(no_type_alias)]
pub(super) fn of_kind(user_id: i64, kind: &'static str) -> _ {
    credentials::user_id.eq(user_id).and(credentials::kind.eq(kind))
}

#[diesel::dsl::auto_type(no_type_alias)]
fn is_current() -> _ {
    credentials::expires_at.is_null().or(credentials::expires_at.gt(now))
}
