//! Joining a private tournament, and ending a link or a membership.

use actix_web::{HttpResponse, web};
use arena_store::{Role, RosterPlace};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::access::TournamentPath;
use super::details::TournamentJson;
use super::entries::Roster;
use crate::shared::api::ApiRequest;
use crate::shared::error::Result;
use crate::shared::http::proxy;

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Invitation)]
pub struct JoinRequest {
    /// The `invite_code` of the caller's row of the roster, or else of the tournament.
    code: String,
    /// Where a roster shares one link: claims the row with this id.
    roster_id: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Joined {
    #[serde(flatten)]
    tournament: TournamentJson,
    /// The caller's row, if there is a roster.
    roster_row: Option<RosterPlace>,
}

/// Join a private tournament
///
/// From then on the caller sees it, and may enter bots.
#[utoipa::path(
    post, path = "/api/v1/tournaments/{id}/join", tag = "entries", params(TournamentPath),
    request_body = inline(JoinRequest),
    responses(
        (status = 200, description = "The tournament.", body = Joined),
        (status = 403, description = "The row is not free, or needs its own link."),
        (status = 404, description = "The code is wrong."),
        (status = 429, description = "There were too many claims in a minute."),
    ),
)]
pub async fn join_tournament(
    api: ApiRequest,
    path: web::Path<TournamentPath>,
    invitation: web::Json<JoinRequest>,
) -> Result {
    let (store, user) = (api.store(), api.require(Role::Player).await?);
    if invitation.roster_id.is_some() {
        api.site.limits.count_claim(proxy::address(&api.request), &user)?;
    }
    let access = store.join(path.id, &user, &invitation.code, invitation.roster_id.as_deref()).await?;
    let roster_row = store.roster_place(access, &user).await?;
    Ok(HttpResponse::Ok().json(Joined { tournament: store.tournament(access).await?.into(), roster_row }))
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Renewal)]
pub struct RenewLinksRequest {
    /// Renews only this row's link, and takes the row from whoever has it.
    roster_id: Option<String>,
}

/// Revoke a private tournament's links, and make new ones
///
/// Those who have joined stay.
#[utoipa::path(
    post, path = "/api/v1/tournaments/{id}/links", tag = "entries", params(TournamentPath),
    request_body = inline(RenewLinksRequest),
    responses(
        (status = 200, description = "The roster, with the new links.", body = Roster),
        (status = 422, description = "The tournament is public."),
    ),
)]
pub async fn renew_links(
    api: ApiRequest,
    path: web::Path<TournamentPath>,
    renewal: web::Json<RenewLinksRequest>,
) -> Result {
    let (_, access) = path.require_manager(&api).await?;
    api.store().renew_links(access, renewal.roster_id.as_deref()).await?;
    Ok(HttpResponse::Ok().json(Roster::load(&api, access).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct MemberPath {
    /// A user's.
    name: String,
}

/// Remove somebody who has joined
///
/// They no longer see the tournament, and their entries lapse. A row that they had gets a new link.
#[utoipa::path(
    delete, path = "/api/v1/tournaments/{id}/members/{name}", tag = "entries", params(TournamentPath, MemberPath),
    responses(
        (status = 204, description = "They are removed."),
        (status = 422, description = "The tournament is public."),
    ),
)]
pub async fn remove_member(
    api: ApiRequest,
    path: web::Path<TournamentPath>,
    member: web::Path<MemberPath>,
) -> Result {
    let (_, access) = path.require_manager(&api).await?;
    api.store().remove_member(access, &member.name).await?;
    Ok(HttpResponse::NoContent().finish())
}
