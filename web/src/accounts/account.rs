use actix_web::web;
use arena_store::{GUEST_DAYS, Role, SecretKind, User};
use serde::Deserialize;
use serde_json::{Value, json};

use super::sign_in;
use crate::shared::error::{Result, WebError};
use crate::shared::http::auth;
use crate::shared::page::Page;
use crate::shared::paging::{After, PAGE, last_before_more};

/// The forms post to the page's own address, so that whatever they answer can be reloaded.
#[derive(Deserialize)]
#[serde(untagged)]
pub enum AccountAction {
    ChangePassword {
        old: String,
        password: String,
    },
    CreateToken {
        label: String,
    },
    /// For a guest.
    Rename {
        name: String,
    },
    /// Ends the token or sign-in with this id.
    Revoke {
        revoke: String,
    },
}

async fn values(page: &Page, user: &User) -> Result<Value> {
    let (store, session) = (page.store(), auth::session_secret(&page.request));
    let after = web::Query::<After>::from_query(page.request.query_string()).map_err(WebError::invalid)?;
    let mut bots = store.bots(Some(user), &after.after, PAGE + 1).await?;
    let settings = page.settings()?;
    Ok(json!({
        "retention": {"talk": settings.talk_days, "logs": settings.bot_log_days, "guests": GUEST_DAYS},
        "next": last_before_more(&mut bots).map(|last| format!("/account?after={}", last.bot())),
        "bots": bots,
        "blocked": store.blocked(user.id).await?,
        "tokens": store.credentials(user, SecretKind::Token, None).await?,
        "sessions": store.credentials(user, SecretKind::Session, session.as_deref()).await?,
    }))
}

pub async fn show(page: Page) -> Result {
    page.render("accounts/account.html", values(&page, &page.require(Role::Guest)?).await?)
}

pub async fn act(page: Page, form: web::Form<AccountAction>) -> Result {
    let user =
        page.require(if let AccountAction::Rename { .. } = *form { Role::Guest } else { Role::Player })?;
    let answer = match &*form {
        AccountAction::ChangePassword { old, password } => change_password(&page, &user, old, password).await,
        AccountAction::Rename { name } => rename(&page, &user, name).await,
        AccountAction::Revoke { revoke: id } => revoke(&page, &user, id).await,
        AccountAction::CreateToken { label } => create_token(&page, &user, label).await,
    };
    match answer {
        Err(error) => page.render_refused("accounts/account.html", values(&page, &user).await?, error),
        answer => answer,
    }
}

async fn change_password(page: &Page, user: &User, old: &str, new: &str) -> Result {
    page.site.limits.count_own_password(page.address(), user)?;
    page.store().change_password(user, old, new).await?;
    sign_in::begin_session(page, user).await?;
    Ok(page.go_with_notice("/account", "password-changed"))
}

async fn rename(page: &Page, guest: &User, name: &str) -> Result {
    page.site.limits.guests.count_user(page.address(), guest)?;
    let renamed = page.store().rename_guest(guest, name).await?;
    page.store().log_event("renamed", json!({"old": guest, "name": renamed})).await;
    Ok(page.go_with_notice("/account", "renamed"))
}

async fn create_token(page: &Page, user: &User, label: &str) -> Result {
    let secret = page.store().create_token(user, label).await?;
    let mut values = values(page, user).await?;
    values["new_token"] = secret.into();
    page.render("accounts/account.html", values)
}

async fn revoke(page: &Page, user: &User, id: &str) -> Result {
    page.store().revoke(user, id.parse().map_err(WebError::invalid)?).await?;
    Ok(page.go_to("/account"))
}
