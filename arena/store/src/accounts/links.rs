//! Links that set a password, invite people, or register the first admin.

use chrono::{TimeDelta, Utc};
use diesel::prelude::*;
use diesel_async::{AsyncPgConnection, RunQueryDsl};

use super::credentials::{digest, has_secret, issue, of_kind};
use super::users::has_usable_admin;
use crate::schema::credentials;
use crate::{Result, SecretKind, Store, StoreRefusal, User};

const PASSWORD_LINK_DAYS: i64 = 2;
const INVITATION_DAYS: i64 = 14;
const SETUP: &str = "setup";

impl Store {
    /// Ends the user's earlier link, so that one sent astray can be withdrawn.
    pub async fn create_password_secret(&self, user: &User) -> Result<String> {
        user.refuse_guest()?;
        self.replace_link(SecretKind::Password, user, PASSWORD_LINK_DAYS).await
    }

    /// Ends the admin's earlier invitation.
    pub async fn create_invitation(&self, admin: &User) -> Result<String> {
        self.replace_link(SecretKind::Invitation, admin, INVITATION_DAYS).await
    }

    async fn replace_link(&self, kind: SecretKind, user: &User, days: i64) -> Result<String> {
        let (kind, mut connection) = (kind.name(), self.connection().await?);
        let earlier = credentials::table.filter(of_kind(user.id, kind));
        diesel::delete(earlier).execute(&mut connection).await?;
        issue(&mut connection, kind, Some(user.id), "", Some(Utc::now() + TimeDelta::days(days))).await
    }

    /// A secret that registers the first admin, unless an admin can already sign in.
    pub async fn create_setup_secret(&self) -> Result<Option<String>> {
        let mut connection = self.connection().await?;
        if has_usable_admin(&mut connection, None).await? {
            return Ok(None);
        }
        issue(&mut connection, SETUP, None, "", None).await.map(Some)
    }
}

pub(super) async fn check_setup_secret(connection: &mut AsyncPgConnection, secret: &str) -> Result<()> {
    let count: i64 =
        credentials::table.filter(has_secret(SETUP, secret)).count().get_result(connection).await?;
    if count == 0 || has_usable_admin(connection, None).await? {
        return Err(StoreRefusal::SpentLink.into());
    }
    Ok(())
}

/// Using one link ends all that were printed. Of two people who race, one deletes nothing.
pub(super) async fn spend_setup_secret(connection: &mut AsyncPgConnection, secret: &str) -> Result<()> {
    check_setup_secret(connection, secret).await?;
    let deleted =
        diesel::delete(credentials::table.filter(credentials::kind.eq(SETUP))).execute(connection).await?;
    if deleted == 0 { Err(StoreRefusal::SpentLink.into()) } else { Ok(()) }
}

pub(super) async fn end_all_links(connection: &mut AsyncPgConnection) -> Result<()> {
    let links = [SecretKind::Password, SecretKind::Invitation].map(SecretKind::name);
    diesel::delete(credentials::table.filter(credentials::kind.eq_any(links))).execute(connection).await?;
    Ok(())
}

/// If a link's secret is given, it must be one of those that this ends.
pub(super) async fn end_sessions_and_links(
    connection: &mut AsyncPgConnection,
    user: &User,
    link_secret: Option<&str>,
) -> Result<()> {
    let ended = credentials::table
        .filter(credentials::user_id.eq(user.id))
        .filter(credentials::kind.ne(SecretKind::Token.name()));
    let digests: Vec<Vec<u8>> = diesel::delete(ended).returning(credentials::digest).load(connection).await?;
    if link_secret.is_none_or(|secret| digests.contains(&digest(secret))) {
        Ok(())
    } else {
        Err(StoreRefusal::SpentLink.into())
    }
}
