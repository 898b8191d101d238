//! Who the caller is, and their tokens.

use std::borrow::Cow;

use actix_web::{HttpResponse, web};
use arena_referee::schema::one_of;
use arena_store::{Credential, Quota, Role, SecretKind, User};
use serde::{Deserialize, Serialize};
use utoipa::openapi::{RefOr, Schema};
use utoipa::{PartialSchema, ToSchema};

use crate::shared::api::ApiRequest;
use crate::shared::error::{Result, WebError};
use crate::shared::http::{auth, proxy};

/// [`Role`] in the API's document. No guest gets as far as an answer.
struct RegisteredRole;

impl PartialSchema for RegisteredRole {
    fn schema() -> RefOr<Schema> {
        one_of(&Role::REGISTERED.map(Role::name))
    }
}

impl ToSchema for RegisteredRole {
    fn name() -> Cow<'static, str> {
        "Role".into()
    }
}

#[derive(Serialize, ToSchema)]
struct Account {
    id: i64,
    name: String,
    #[schema(value_type = RegisteredRole)]
    role: Role,
    quota: Quota,
    quota_used: Quota,
}

/// The caller's name, role and quota
#[utoipa::path(get, path = "/api/v1/me", tag = "accounts", security(("token" = []), ("session" = [])), responses(
    (status = 200, description = "The account.", body = Account),
))]
pub async fn get_me(api: ApiRequest) -> Result {
    let user = api.require(Role::Player).await?;
    let (quota, quota_used) = (api.store().quota(user.role).await?, api.store().quota_used(&user).await?);
    Ok(HttpResponse::Ok().json(Account { id: user.id, name: user.name, role: user.role, quota, quota_used }))
}

#[derive(Deserialize, ToSchema)]
pub struct TokenRequest {
    name: String,
    #[schema(format = Password)]
    password: String,
    /// What the token is for.
    #[serde(default)]
    label: String,
}

#[derive(Serialize, ToSchema)]
struct NewToken {
    /// To revoke it by.
    id: i64,
    /// The user's.
    name: String,
    #[schema(value_type = RegisteredRole)]
    role: Role,
    /// It is shown only this once.
    token: String,
}

/// Make a token
#[utoipa::path(post, path = "/api/v1/tokens", tag = "accounts", security(()), request_body = TokenRequest, responses(
    (status = 201, description = "The token.", body = NewToken),
    (status = 422, description = "The name or the password is wrong."),
    (status = 429, description = "There were too many tries in a minute."),
))]
pub async fn create_token(api: ApiRequest, asked: web::Json<TokenRequest>) -> Result {
    let address = proxy::address(&api.request);
    api.site.limits.passwords.count(address, Some(&asked.name))?;
    let user =
        auth::require_role(api.store().check_password(&asked.name, &asked.password).await?, Role::Player)?;
    api.site.limits.passwords.forgive(address, &user.name);
    let token = api.store().create_token(&user, &asked.label).await?;
    let id = id_of_token(&api, &user, Some(&token)).await?;
    Ok(HttpResponse::Created().json(NewToken { id, name: user.name, role: user.role, token }))
}

#[derive(Serialize, ToSchema)]
struct TokenList {
    /// Oldest first.
    tokens: Vec<Credential>,
}

/// List the caller's tokens
#[utoipa::path(get, path = "/api/v1/tokens", tag = "accounts", security(("token" = []), ("session" = [])), responses(
    (status = 200, description = "All of them, without their secrets.", body = TokenList),
))]
pub async fn list_tokens(api: ApiRequest) -> Result {
    let user = api.require(Role::Player).await?;
    let tokens = api.store().credentials(&user, SecretKind::Token, auth::token_secret(&api.request)).await?;
    Ok(HttpResponse::Ok().json(TokenList { tokens }))
}

/// Revoke one of the caller's tokens
#[utoipa::path(delete, path = "/api/v1/tokens/{id}", tag = "accounts", params(("id" = i64, Path)), responses(
    (status = 204, description = "It opens nothing any more."),
))]
pub async fn revoke_token(api: ApiRequest, id: web::Path<i64>) -> Result {
    revoke(&api, &api.require(Role::Player).await?, *id).await
}

/// Revoke the token that the request is made with
#[utoipa::path(delete, path = "/api/v1/tokens/current", tag = "accounts", responses(
    (status = 204, description = "It opens nothing any more."),
))]
pub async fn revoke_current_token(api: ApiRequest) -> Result {
    let user = api.require(Role::Player).await?;
    revoke(&api, &user, id_of_token(&api, &user, auth::token_secret(&api.request)).await?).await
}

async fn revoke(api: &ApiRequest, user: &User, id: i64) -> Result {
    let is_revoked = api.store().revoke_token(user, id).await?;
    is_revoked.then(|| HttpResponse::NoContent().finish()).ok_or_else(no_such_token)
}

async fn id_of_token(api: &ApiRequest, user: &User, secret: Option<&str>) -> Result<i64> {
    let tokens = api.store().credentials(user, SecretKind::Token, secret).await?;
    tokens.iter().find(|token| token.is_in_use).map(|token| token.id).ok_or_else(no_such_token)
}

fn no_such_token() -> WebError {
    WebError::not_found("you have no such token; /api/v1/tokens lists yours").translated_as("no-such-token")
}
