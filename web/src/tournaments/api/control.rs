//! What an organizer does to a tournament.

use actix_web::web;
use arena_store::Control;
use arena_tournaments::plan::Amendment;
use serde::Deserialize;
use utoipa::{IntoResponses, ToSchema};

use super::access::TournamentPath;
use super::details::{self, TournamentDetails};
use crate::shared::api::ApiRequest;
use crate::shared::error::Result;

#[derive(IntoResponses)]
#[expect(dead_code, reason = "it only describes the answers")]
enum ControlResponses {
    /// The tournament as it now is.
    #[response(status = 200)]
    Done(Box<TournamentDetails>),
    /// Its status does not allow this.
    #[response(status = 409)]
    Conflict,
    /// Its format or its entrants do not allow this.
    #[response(status = 422)]
    Invalid,
    /// That would pass the organizer's quota of queued games.
    #[response(status = 429)]
    OverLimit,
}

type Id = web::Path<TournamentPath>;

async fn act(api: &ApiRequest, path: &TournamentPath, control: Control) -> Result {
    let (store, (user, access)) = (api.store(), path.require_player(api).await?);
    let id = store.control(access, &control).await?;
    details::details(store, store.access(id, Some(&user)).await?).await
}

/// Start it now
///
/// This closes its registration. A nightly tournament starts a copy of itself, which is then the answer.
#[utoipa::path(
    post,
    path = "/api/v1/tournaments/{id}/start",
    tag = "control",
    params(TournamentPath),
    responses(ControlResponses)
)]
pub async fn start_tournament(api: ApiRequest, path: Id) -> Result {
    act(&api, &path, Control::Start).await
}

/// Pause it
///
/// The games in play are finished, and count, but no round is paired and it does not end. Before the start, this holds the start back.
#[utoipa::path(
    post,
    path = "/api/v1/tournaments/{id}/pause",
    tag = "control",
    params(TournamentPath),
    responses(ControlResponses)
)]
pub async fn pause_tournament(api: ApiRequest, path: Id) -> Result {
    act(&api, &path, Control::Pause).await
}

/// Resume it
#[utoipa::path(
    post,
    path = "/api/v1/tournaments/{id}/resume",
    tag = "control",
    params(TournamentPath),
    responses(ControlResponses)
)]
pub async fn resume_tournament(api: ApiRequest, path: Id) -> Result {
    act(&api, &path, Control::Resume).await
}

/// Cancel it for good
///
/// The finished games stand, and those in play are dropped.
#[utoipa::path(
    post,
    path = "/api/v1/tournaments/{id}/cancel",
    tag = "control",
    params(TournamentPath),
    responses(ControlResponses)
)]
pub async fn cancel_tournament(api: ApiRequest, path: Id) -> Result {
    act(&api, &path, Control::Cancel).await
}

/// Play the games that were set aside again
///
/// Each gets three more tries.
#[utoipa::path(
    post,
    path = "/api/v1/tournaments/{id}/retry",
    tag = "control",
    params(TournamentPath),
    responses(ControlResponses)
)]
pub async fn retry_games(api: ApiRequest, path: Id) -> Result {
    act(&api, &path, Control::Retry).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct MoreRounds {
    /// Of a Swiss; in other formats, each is one more opening for every pair, with both colours.
    rounds: u32,
}

/// Add rounds, also after the end
///
/// Unlike the other controls, this does more each time that it is sent.
#[utoipa::path(
    post, path = "/api/v1/tournaments/{id}/rounds", tag = "control", params(TournamentPath),
    request_body = inline(MoreRounds), responses(ControlResponses),
)]
pub async fn add_rounds(api: ApiRequest, path: Id, more: web::Json<MoreRounds>) -> Result {
    act(&api, &path, Control::AddRounds(more.rounds)).await
}

#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(as = Named)]
pub struct EntrantName {
    /// As the standings have it.
    name: String,
}

/// Disqualify an entrant
///
/// Its games are struck from the table, and it plays no more.
#[utoipa::path(
    post, path = "/api/v1/tournaments/{id}/disqualify", tag = "control", params(TournamentPath),
    request_body = inline(EntrantName), responses(ControlResponses),
)]
pub async fn disqualify_entrant(api: ApiRequest, path: Id, entrant: web::Json<EntrantName>) -> Result {
    act(&api, &path, Control::Disqualify(entrant.0.name)).await
}

/// Take a disqualification back
///
/// The games that it missed are played, unless a round has been paired without it.
#[utoipa::path(
    post, path = "/api/v1/tournaments/{id}/reinstate", tag = "control", params(TournamentPath),
    request_body = inline(EntrantName), responses(ControlResponses),
)]
pub async fn reinstate_entrant(api: ApiRequest, path: Id, entrant: web::Json<EntrantName>) -> Result {
    act(&api, &path, Control::Reinstate(entrant.0.name)).await
}

/// Change its name, deadline or start
///
/// The name can change at any time, and the times until the start.
#[utoipa::path(
    patch, path = "/api/v1/tournaments/{id}", tag = "control", params(TournamentPath),
    request_body = inline(Amendment), responses(ControlResponses),
)]
pub async fn change_tournament(api: ApiRequest, path: Id, amendment: web::Json<Amendment>) -> Result {
    let (_, access) = path.require_manager(&api).await?;
    api.store().amend(access, &amendment).await?;
    details::details(api.store(), access).await
}
