use actix_web::web;
use arena_store::{Role, User};
use serde::Deserialize;
use serde_json::{Value, json};

use super::PAGE;
use crate::error::Result;
use crate::page::{Page, redirect};

#[derive(Deserialize)]
pub struct NewToken {
    label: String,
}

async fn values(page: &Page, user: &User, new_token: Option<&str>) -> Result<Value> {
    let (bots, tokens) = (page.store().bots(Some(user), "", PAGE).await?, page.store().tokens(user).await?);
    Ok(json!({"bots": bots, "tokens": tokens, "new_token": new_token}))
}

pub async fn show(page: Page) -> Result {
    page.render("account.html", values(&page, &page.require(Role::Player)?, None).await?)
}

pub async fn create_token(page: Page, form: web::Form<NewToken>) -> Result {
    let user = page.require(Role::Player)?;
    match page.store().create_token(&user, &form.label).await {
        Ok(secret) => page.render("account.html", values(&page, &user, Some(&secret)).await?),
        Err(error) => page.render_refused("account.html", values(&page, &user, None).await?, error.into()),
    }
}

pub async fn revoke_token(page: Page, id: web::Path<i64>) -> Result {
    page.store().revoke_token(&page.require(Role::Player)?, *id).await?;
    Ok(redirect("/account"))
}
