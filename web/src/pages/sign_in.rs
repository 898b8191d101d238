//! Registering, signing in and signing out. The set-up link is a registration that makes an admin.

use actix_web::{HttpResponseBuilder, web};
use arena_store::{SecretKind, User};
use serde::Deserialize;
use serde_json::{Value, json};

use super::Onward;
use crate::auth;
use crate::error::Result;
use crate::page::{Page, redirect};

#[derive(Deserialize)]
pub struct Credentials {
    name: String,
    password: String,
}

#[derive(Deserialize)]
pub struct NewPassword {
    password: String,
}

fn setup_secret(page: &Page) -> Option<&str> {
    page.request.match_info().get("secret")
}

fn form_values(page: &Page, onward: &Onward, name: &str) -> Value {
    json!({"name": name, "next": onward.parameter(), "is_setup": setup_secret(page).is_some()})
}

/// Signs in the user that `admit` finds or makes, or shows the form again.
async fn answer_form(
    page: &Page,
    template: &str,
    onward: &Onward,
    name: &str,
    admit: impl Future<Output = Result<User>>,
) -> Result {
    match admit.await {
        Ok(user) => Ok(begin_session(page, &user, onward.path_or("/account")).await?.finish()),
        Err(error) => page.render_refused(template, form_values(page, onward, name), error),
    }
}

pub async fn form(page: Page, onward: web::Query<Onward>) -> Result {
    page.render("sign-in.html", form_values(&page, &onward, ""))
}

pub async fn sign_in(page: Page, onward: web::Query<Onward>, form: web::Form<Credentials>) -> Result {
    let checking = async {
        page.count_password_try(Some(&form.name))?;
        Ok(page.store().check_password(&form.name, &form.password).await?)
    };
    answer_form(&page, "sign-in.html", &onward, &form.name, checking).await
}

pub async fn register_form(page: Page, onward: web::Query<Onward>) -> Result {
    if let Some(secret) = setup_secret(&page) {
        page.store().check_setup_secret(secret).await?;
    }
    page.render("register.html", form_values(&page, &onward, ""))
}

pub async fn register(page: Page, onward: web::Query<Onward>, form: web::Form<Credentials>) -> Result {
    let registering = async {
        page.count_password_try(None)?;
        Ok(page.store().register(&form.name, &form.password, setup_secret(&page)).await?)
    };
    answer_form(&page, "register.html", &onward, &form.name, registering).await
}

pub async fn password_form(page: Page, secret: web::Path<String>) -> Result {
    page.render("password.html", json!({"name": page.store().user_of_password_secret(&secret).await?.name}))
}

pub async fn set_password(page: Page, secret: web::Path<String>, form: web::Form<NewPassword>) -> Result {
    let name = page.store().user_of_password_secret(&secret).await?.name;
    let setting = async { Ok(page.store().set_password(&secret, &form.password).await?) };
    answer_form(&page, "password.html", &Onward::default(), &name, setting).await
}

pub async fn sign_out(page: Page) -> Result {
    end_session(&page).await?;
    Ok(redirect("/").cookie(auth::session_cookie(&page.request, None)).finish())
}

/// A redirect to `next`, which signs this browser in.
pub async fn begin_session(page: &Page, user: &User, next: &str) -> Result<HttpResponseBuilder> {
    end_session(page).await?;
    page.site.password_tries.forgive(page.address(), &user.name);
    let mut response = redirect(next);
    if !page.store().credentials(user, SecretKind::Session, None).await?.is_empty() {
        page.leave_notice(&mut response, "signed-in-elsewhere");
    }
    let secret = page.store().create_session(user, &auth::browser_of(&page.request)).await?;
    response.cookie(auth::session_cookie(&page.request, Some(&secret)));
    Ok(response)
}

async fn end_session(page: &Page) -> Result<()> {
    if let Some(secret) = auth::session_secret(&page.request) {
        page.store().end_session(&secret).await?;
    }
    Ok(())
}
