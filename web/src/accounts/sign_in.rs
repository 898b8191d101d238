//! Registering, signing in and signing out. Invitations and the set-up link lead to the same registration.

use actix_web::web;
use arena_store::{SecretKind, SignUpRoute, StoreRefusal, User};
use serde::Deserialize;
use serde_json::{Value, json};

use super::known_browser;
use crate::shared::error::{Result, WebError};
use crate::shared::forms::NextQuery;
use crate::shared::http::auth;
use crate::shared::page::Page;

#[derive(Deserialize)]
pub struct Credentials {
    name: String,
    password: String,
}

#[derive(Deserialize)]
pub struct NewPassword {
    password: String,
}

fn sign_up_route(page: &Page) -> SignUpRoute<'_> {
    let secret = |name| page.request.match_info().get(name);
    secret("setup")
        .map(SignUpRoute::Setup)
        .or(secret("invitation").map(SignUpRoute::Invitation))
        .unwrap_or(SignUpRoute::Direct)
}

fn form_values(page: &Page, onward: &NextQuery, name: &str) -> Value {
    let is_setup = matches!(sign_up_route(page), SignUpRoute::Setup(_));
    json!({"name": name, "next": onward.parameter(), "is_setup": is_setup, "is_guest": page.guest().is_some()})
}

/// Signs in the user who was found or made, or shows the form again.
async fn answer_form(
    page: &Page,
    template: &str,
    onward: &NextQuery,
    name: &str,
    admitted: Result<User>,
) -> Result {
    match admitted {
        Ok(user) => begin_session(page, &user).await.map(|()| page.go_to(onward.path_or("/account"))),
        Err(error) => page.render_refused(template, form_values(page, onward, name), error),
    }
}

pub async fn form(page: Page, onward: web::Query<NextQuery>) -> Result {
    page.render("accounts/sign-in.html", form_values(&page, &onward, ""))
}

pub async fn sign_in(mut page: Page, onward: web::Query<NextQuery>, form: web::Form<Credentials>) -> Result {
    let checking = async {
        known_browser::count_try(&page, &form.name).await?;
        let user = page.store().password_owner(&form.name, &form.password).await?;
        page.store().log_event("signed-in", json!({"name": user})).await;
        Ok(user)
    };
    let checked: Result<User> = match checking.await {
        // Their sign-in serves only to export or delete the account.
        Ok(user) if user.is_banned => {
            begin_session(&page, &user).await?;
            page.show_ban(user);
            Err(StoreRefusal::Banned.into())
        }
        checked => checked,
    };
    answer_form(&page, "accounts/sign-in.html", &onward, &form.name, checked).await
}

pub async fn register_form(page: Page, onward: web::Query<NextQuery>) -> Result {
    page.store().check_sign_up(sign_up_route(&page)).await?;
    let values = form_values(&page, &onward, page.guest().map_or("", |guest| &guest.name));
    page.render("accounts/register.html", values)
}

pub async fn register(page: Page, onward: web::Query<NextQuery>, form: web::Form<Credentials>) -> Result {
    let registering = async {
        page.refuse_banned()?;
        page.site.limits.passwords.count(page.address(), None)?;
        let user =
            page.store().register(&form.name, &form.password, sign_up_route(&page), page.guest()).await?;
        page.store().log_event("registered", json!({"name": user})).await;
        Ok(user)
    };
    answer_form(&page, "accounts/register.html", &onward, &form.name, registering.await).await
}

pub async fn password_form(page: Page, secret: web::Path<String>) -> Result {
    let user = page.store().user_of_password_secret(&secret).await?;
    page.render("accounts/password.html", json!({"name": user.name}))
}

pub async fn set_password(page: Page, secret: web::Path<String>, form: web::Form<NewPassword>) -> Result {
    let name = page.store().user_of_password_secret(&secret).await?.name;
    let user = page.store().set_password(&secret, &form.password).await.map_err(WebError::from);
    answer_form(&page, "accounts/password.html", &NextQuery::default(), &name, user).await
}

pub async fn sign_out(page: Page) -> Result {
    end_session(&page).await?;
    page.set_cookie(auth::session_cookie(&page.request, None));
    Ok(page.go_to("/"))
}

/// For someone who has proved who they are. It replaces the browser's sign-in.
pub async fn begin_session(page: &Page, user: &User) -> Result<()> {
    end_session(page).await?;
    for limit in [&page.site.limits.passwords, &page.site.limits.known_passwords] {
        limit.forgive(page.address(), &user.name);
    }
    if !page.store().credentials(user, SecretKind::Session, None).await?.is_empty() {
        page.leave_notice("signed-in-elsewhere");
    }
    page.start_session(user).await?;
    known_browser::remember(page, user).await
}

async fn end_session(page: &Page) -> Result<()> {
    if let Some(secret) = auth::session_secret(&page.request) {
        page.store().end_session(&secret).await?;
    }
    Ok(())
}
