//! Registering, signing in and signing out. The set-up link is a registration that makes an admin.

use actix_web::web;
use arena_store::User;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::auth;
use crate::error::{Result, WebError};
use crate::page::{Page, redirect};

#[derive(Deserialize)]
pub struct Credentials {
    name: String,
    password: String,
}

#[derive(Deserialize)]
pub struct Onward {
    next: Option<String>,
}

impl Onward {
    /// Only a plain path on this site, so that a link cannot send a user elsewhere.
    fn path(&self) -> &str {
        let is_plain = |path: &&str| path.chars().all(|c| c.is_ascii_alphanumeric() || "/-_".contains(c));
        self.next
            .as_deref()
            .filter(|path| path.starts_with('/') && !path.starts_with("//"))
            .filter(is_plain)
            .unwrap_or("/account")
    }

    fn form_values(&self, page: &Page, name: &str) -> Value {
        json!({"name": name, "next": self.path(), "is_setup": setup_secret(page).is_some()})
    }
}

fn setup_secret(page: &Page) -> Option<&str> {
    page.request.match_info().get("secret")
}

pub async fn form(page: Page, onward: web::Query<Onward>) -> Result {
    page.render("sign-in.html", onward.form_values(&page, ""))
}

pub async fn sign_in(page: Page, onward: web::Query<Onward>, form: web::Form<Credentials>) -> Result {
    match page.store().check_password(&form.name, &form.password).await {
        Ok(user) => begin_session(&page, &user, &onward).await,
        Err(error) => {
            page.render_refused("sign-in.html", onward.form_values(&page, &form.name), error.into())
        }
    }
}

pub async fn register_form(page: Page, onward: web::Query<Onward>) -> Result {
    if let Some(secret) = setup_secret(&page) {
        page.store().check_setup_secret(secret).await?;
    }
    page.render("register.html", onward.form_values(&page, ""))
}

pub async fn register(page: Page, onward: web::Query<Onward>, form: web::Form<Credentials>) -> Result {
    match page.store().register(&form.name, &form.password, setup_secret(&page)).await {
        Ok(user) => begin_session(&page, &user, &onward).await,
        Err(error) => {
            page.render_refused("register.html", onward.form_values(&page, &form.name), error.into())
        }
    }
}

#[derive(Deserialize)]
pub struct NewPassword {
    password: String,
}

pub async fn password_form(page: Page, secret: web::Path<String>) -> Result {
    page.render("password.html", json!({"name": page.store().user_of_password_secret(&secret).await?.name}))
}

pub async fn set_password(page: Page, secret: web::Path<String>, form: web::Form<NewPassword>) -> Result {
    let name = page.store().user_of_password_secret(&secret).await?.name;
    match page.store().set_password(&secret, &form.password).await {
        Ok(user) => begin_session(&page, &user, &Onward { next: None }).await,
        Err(error) => page.render_refused("password.html", json!({"name": name}), error.into()),
    }
}

pub async fn sign_out(page: Page) -> Result {
    end_session(&page).await?;
    let mut response = redirect("/");
    response
        .add_removal_cookie(&auth::session_cookie(&page.request, String::new()))
        .map_err(WebError::internal)?;
    Ok(response)
}

async fn begin_session(page: &Page, user: &User, onward: &Onward) -> Result {
    end_session(page).await?;
    let mut response = redirect(onward.path());
    let cookie = auth::session_cookie(&page.request, page.store().create_session(user).await?);
    response.add_cookie(&cookie).map_err(WebError::internal)?;
    Ok(response)
}

async fn end_session(page: &Page) -> Result<()> {
    if let Some(secret) = auth::session_secret(&page.request) {
        page.store().end_session(&secret).await?;
    }
    Ok(())
}
