//! Taking one's data away: as a copy, or for good.

use actix_web::web;
use arena_store::{Role, User, name_key};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::shared::error::{Result, WebError};
use crate::shared::http::url::encoded;
use crate::shared::http::{auth, download};
use crate::shared::page::Page;

const TEMPLATE: &str = "accounts/delete-account.html";

#[derive(Deserialize)]
pub struct Confirmation {
    /// The password, or a guest's name.
    proof: String,
}

/// Moves and modules can be large, so the file has their addresses.
pub async fn export(page: Page) -> Result {
    let user = page.require_account()?;
    page.site.limits.exports.count_user(page.address(), &user)?;
    let (mut data, origin) = (page.store().personal_data(&user).await?, page.origin());
    let person = encoded(&user.name);
    data["games_download"] = format!("{origin}/games/download?person={person}").into();
    for bot in data["bots"].as_array_mut().into_iter().flatten() {
        let (name, version) = (encoded(bot["name"].as_str().unwrap_or_default()), &bot["version"]);
        bot["module"] = format!("{origin}/api/v1/bots/{person}/{name}/{version}/module").into();
    }
    Ok(download::attachment(&format!("arena-{}.json", user.name), "application/json", format!("{data:#}\n")))
}

async fn values(page: &Page, user: &User) -> Result<Value> {
    Ok(json!({"account": user, "obstacle": page.store().deletion_blocker(user).await?}))
}

pub async fn deletion_form(page: Page) -> Result {
    page.render(TEMPLATE, values(&page, &page.require_account()?).await?)
}

pub async fn delete(page: Page, form: web::Form<Confirmation>) -> Result {
    let user = page.require_account()?;
    if let Err(error) = delete_if_proved(&page, &user, &form.proof).await {
        return page.render_refused(TEMPLATE, values(&page, &user).await?, error);
    }
    page.store().log_event("account-deleted", json!({"name": user})).await;
    page.set_cookie(auth::session_cookie(&page.request, None));
    Ok(page.go_with_notice("/", "account-deleted"))
}

async fn delete_if_proved(page: &Page, user: &User, proof: &str) -> Result<()> {
    if user.role != Role::Guest {
        page.site.limits.count_own_password(page.address(), user)?;
        page.store().password_owner(&user.name, proof).await?;
    } else if name_key(proof) != name_key(&user.name) {
        return Err(WebError::invalid("that is not your name").translated_as("not-your-name"));
    }
    let not_yet = || WebError::conflict("the account cannot be deleted yet").translated_as("not-deletable");
    page.store().delete_account(user).await?.map_or(Ok(()), |_| Err(not_yet()))
}
