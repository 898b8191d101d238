//! The invite link of a private tournament.

use actix_web::web;
use arena_store::{Access, Door, Error as StoreError, Refusal, Role};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::error::Result;
use crate::page::Page;

const TEMPLATE: &str = "tournament-join.html";

#[derive(Deserialize)]
pub struct Invite {
    #[serde(default)]
    code: String,
}

#[derive(Deserialize)]
pub struct Claim {
    #[serde(default)]
    roster_id: String,
}

pub async fn form(page: Page, id: web::Path<i64>, invite: web::Query<Invite>) -> Result {
    let (store, mut values) = (page.store(), values(&page, *id, &invite.code).await?);
    if let (Some(user), Ok(access)) = (&page.user, store.access(*id, page.user.as_ref()).await) {
        if access.is_manager() {
            values["is_manager"] = true.into();
            return page.render(TEMPLATE, values);
        }
        // They can see it already, but may still have their row of the roster to claim.
        match store.join(*id, user, &invite.code, None).await {
            Err(StoreError::Refused(Refusal::NotOnRoster)) => {}
            joined => return go_in(&page, joined?).await,
        }
    }
    page.render(TEMPLATE, values)
}

pub async fn join(
    page: Page,
    id: web::Path<i64>,
    invite: web::Query<Invite>,
    claim: web::Form<Claim>,
) -> Result {
    let (user, mut values) = (page.require(Role::Player)?, values(&page, *id, &invite.code).await?);
    let joining = async {
        page.site.limits.count_claim(page.address(), &user)?;
        let access = page.store().join(*id, &user, &invite.code, Some(&claim.roster_id)).await?;
        page.leave_notice("join-done");
        go_in(&page, access).await
    };
    joining.await.or_else(|error| {
        values["roster_id"] = claim.roster_id.as_str().into();
        page.render_refused(TEMPLATE, values, error)
    })
}

async fn go_in(page: &Page, access: Access) -> Result {
    let takes_entries = page.store().tournament(access).await?.takes_entries;
    Ok(page.go_to(&format!("/tournaments/{}{}", access.id(), if takes_entries { "/enter" } else { "" })))
}

/// A wrong code gets the same refusal as a tournament that does not exist.
async fn values(page: &Page, id: i64, code: &str) -> Result<Value> {
    let (name, asks_for_id) = page.store().invitation(id, code).await?;
    Ok(json!({
        "id": id,
        "name": name,
        "asks_for_id": asks_for_id,
        "roster_id": "",
        "is_registered": page.user.as_ref().is_some_and(|user| user.role >= Role::Player),
        "can_register": page.store().check_door(Door::Front).await.is_ok(),
    }))
}
