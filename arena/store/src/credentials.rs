//! Sign-ins, API tokens and one-time links: random secrets of which only a hash is stored.

use chrono::{DateTime, TimeDelta, Utc};
use diesel::dsl::now;
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};
use serde::Serialize;
use sha2::{Digest, Sha256};

use crate::schema::{credentials, users};
use crate::users::has_admin_with_password;
use crate::{Error, Result, Store, User};

pub const SESSION_DAYS: i64 = 90;
const PASSWORD_LINK_DAYS: i64 = 2;
const MAX_LABEL_CHARS: usize = 60;
const SETUP: &str = "setup";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SecretKind {
    Session,
    Token,
    /// Sets the user's password, once.
    Password,
}

impl SecretKind {
    fn name(self) -> &'static str {
        match self {
            SecretKind::Session => "session",
            SecretKind::Token => "token",
            SecretKind::Password => "password",
        }
    }
}

#[derive(Clone, Debug, Queryable, Selectable, Serialize)]
#[diesel(table_name = credentials)]
pub struct Token {
    pub id: i64,
    pub label: String,
    pub created_at: DateTime<Utc>,
}

impl Store {
    /// Signs the user in, and returns the secret for their cookie.
    pub async fn create_session(&self, user: &User) -> Result<String> {
        let mut connection = self.connection().await?;
        let expired = credentials::table
            .filter(credentials::user_id.eq(user.id))
            .filter(credentials::expires_at.lt(now));
        diesel::delete(expired).execute(&mut connection).await?;
        let expiry = Utc::now() + TimeDelta::days(SESSION_DAYS);
        issue(&mut connection, SecretKind::Session.name(), Some(user.id), "", Some(expiry)).await
    }

    pub async fn end_session(&self, secret: &str) -> Result<()> {
        let session = credentials::table.filter(matches(SecretKind::Session.name(), secret));
        diesel::delete(session).execute(&mut self.connection().await?).await?;
        Ok(())
    }

    /// Returns the token's secret, which cannot be had again.
    pub async fn create_token(&self, user: &User, label: &str) -> Result<String> {
        let label = label.trim();
        if label.chars().count() > MAX_LABEL_CHARS || label.contains(char::is_control) {
            return Err(Error::Invalid(format!(
                "a token's label is one line of at most {MAX_LABEL_CHARS} characters"
            )));
        }
        issue(&mut *self.connection().await?, SecretKind::Token.name(), Some(user.id), label, None).await
    }

    pub async fn tokens(&self, user: &User) -> Result<Vec<Token>> {
        let tokens = credentials::table.filter(tokens_of(user.id)).order(credentials::id);
        Ok(tokens.select(Token::as_select()).load(&mut self.connection().await?).await?)
    }

    pub async fn revoke_token(&self, user: &User, id: i64) -> Result<()> {
        diesel::delete(credentials::table.find(id).filter(tokens_of(user.id)))
            .execute(&mut self.connection().await?)
            .await?;
        Ok(())
    }

    pub async fn authenticate(&self, kind: SecretKind, secret: &str) -> Result<Option<User>> {
        let is_current = credentials::expires_at.is_null().or(credentials::expires_at.gt(now));
        let holder = credentials::table
            .inner_join(users::table)
            .filter(matches(kind.name(), secret))
            .filter(is_current);
        Ok(holder.select(User::as_select()).first(&mut self.connection().await?).await.optional()?)
    }

    pub async fn create_password_secret(&self, user: &User) -> Result<String> {
        let expiry = Utc::now() + TimeDelta::days(PASSWORD_LINK_DAYS);
        issue(&mut *self.connection().await?, SecretKind::Password.name(), Some(user.id), "", Some(expiry))
            .await
    }

    /// A secret that registers the first admin, unless an admin can already sign in.
    pub async fn create_setup_secret(&self) -> Result<Option<String>> {
        let mut connection = self.connection().await?;
        if has_admin_with_password(&mut connection).await? {
            return Ok(None);
        }
        issue(&mut connection, SETUP, None, "", None).await.map(Some)
    }

    pub async fn check_setup_secret(&self, secret: &str) -> Result<()> {
        check_setup_secret(&mut *self.connection().await?, secret).await
    }
}

async fn check_setup_secret(connection: &mut AsyncPgConnection, secret: &str) -> Result<()> {
    let count: i64 = credentials::table.filter(matches(SETUP, secret)).count().get_result(connection).await?;
    if count == 0 || has_admin_with_password(connection).await? {
        return Err(spent());
    }
    Ok(())
}

/// Using one link ends all that were printed. Of two people who race, one deletes nothing.
pub(crate) async fn spend_setup_secret(connection: &mut AsyncPgConnection, secret: &str) -> Result<()> {
    check_setup_secret(connection, secret).await?;
    let deleted =
        diesel::delete(credentials::table.filter(credentials::kind.eq(SETUP))).execute(connection).await?;
    if deleted == 0 { Err(spent()) } else { Ok(()) }
}

/// Ends the user's sign-ins and password links, of which `secret` must be one.
pub(crate) async fn spend_password_secret(
    connection: &mut AsyncPgConnection,
    user: &User,
    secret: &str,
) -> Result<()> {
    let ended = credentials::table
        .filter(credentials::user_id.eq(user.id))
        .filter(credentials::kind.ne(SecretKind::Token.name()));
    let digests: Vec<Vec<u8>> = diesel::delete(ended).returning(credentials::digest).load(connection).await?;
    if digests.contains(&digest(secret)) { Ok(()) } else { Err(spent()) }
}

pub(crate) fn spent() -> Error {
    Error::NotFound(
        "this link is used up, too old or mistyped; sign in, or get a new one from whoever runs the arena"
            .into(),
    )
}

async fn issue(
    connection: &mut AsyncPgConnection,
    kind: &str,
    user_id: Option<i64>,
    label: &str,
    expires_at: Option<DateTime<Utc>>,
) -> Result<String> {
    let mut random = [0; 24];
    getrandom::fill(&mut random).map_err(Error::internal)?;
    let secret = format!("arena_{}", hex::encode(random));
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

fn digest(secret: &str) -> Vec<u8> {
    Sha256::digest(secret.trim()).to_vec()
}

#[diesel::dsl::auto_type(no_type_alias)]
fn matches(kind: &'static str, secret: &str) -> _ {
    let hashed: Vec<u8> = digest(secret);
    credentials::kind.eq(kind).and(credentials::digest.eq(hashed))
}

#[diesel::dsl::auto_type(no_type_alias)]
fn tokens_of(user_id: i64) -> _ {
    let kind: &'static str = SecretKind::Token.name();
    credentials::user_id.eq(user_id).and(credentials::kind.eq(kind))
}
