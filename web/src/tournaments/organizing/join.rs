//! An invite link to a private tournament.

use actix_web::web;
use arena_store::{Access, Invitation, Role, SignUpRoute};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::shared::error::Result;
use crate::shared::page::Page;

const TEMPLATE: &str = "tournaments/organizing/join.html";

#[derive(Deserialize)]
pub struct InviteQuery {
    #[serde(default)]
    code: String,
}

#[derive(Deserialize)]
pub struct JoinForm {
    #[serde(default)]
    roster_id: String,
    /// They have been shown whose row it is.
    #[serde(default)]
    is_confirmed: bool,
}

pub async fn form(page: Page, id: web::Path<i64>, invite: web::Query<InviteQuery>) -> Result {
    let (store, user) = (page.store(), page.user.as_ref());
    let is_manager = store.access(*id, user).await.is_ok_and(Access::is_manager);
    let (name, invitation) = store.invitation(*id, user, &invite.code, None).await?;
    if invitation == Invitation::Joined && !is_manager {
        return go_in(&page, store.access(*id, user).await?).await;
    }
    let mut values = values(&page, *id, &name, &invitation).await;
    values["is_manager"] = is_manager.into();
    page.render(TEMPLATE, values)
}

pub async fn join(
    page: Page,
    id: web::Path<i64>,
    invite: web::Query<InviteQuery>,
    claim: web::Form<JoinForm>,
) -> Result {
    let (store, user) = (page.store(), page.require(Role::Player)?);
    let (name, invitation) = store.invitation(*id, Some(&user), &invite.code, None).await?;
    let joining = async {
        let roster_id = Some(&*claim.roster_id);
        if invitation == Invitation::AsksForId {
            page.site.limits.count_claim(page.address(), &user)?;
            let (_, found) = store.invitation(*id, Some(&user), &invite.code, roster_id).await?;
            if !claim.is_confirmed && matches!(found, Invitation::For(_)) {
                let mut values = values(&page, *id, &name, &found).await;
                values["is_typed"] = true.into();
                return page.render(TEMPLATE, values);
            }
        }
        let access = store.join(*id, &user, &invite.code, roster_id).await?;
        page.leave_notice("join-done");
        go_in(&page, access).await
    };
    match joining.await {
        Err(error) => {
            let mut values = values(&page, *id, &name, &invitation).await;
            values["roster_id"] = claim.roster_id.as_str().into();
            page.render_refused(TEMPLATE, values, error)
        }
        answer => answer,
    }
}

async fn go_in(page: &Page, access: Access) -> Result {
    let takes_entries = page.store().tournament(access).await?.takes_entries;
    Ok(page.go_to(&format!("/tournaments/{}{}", access.id(), if takes_entries { "/enter" } else { "" })))
}

async fn values(page: &Page, id: i64, name: &str, invitation: &Invitation) -> Value {
    json!({
        "id": id,
        "name": name,
        "asks_for_id": *invitation == Invitation::AsksForId,
        "place": if let Invitation::For(place) = invitation { Some(place) } else { None },
        "roster_id": "",
        "is_registered": page.user.as_ref().is_some_and(|user| user.role >= Role::Player),
        "can_register": page.store().check_sign_up(SignUpRoute::Direct).await.is_ok(),
    })
}
