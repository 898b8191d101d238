//! Who is asking: a cookie on pages, and a bearer token in the API.

use actix_web::HttpRequest;
use actix_web::cookie::time::Duration;
use actix_web::cookie::{Cookie, SameSite};
use actix_web::http::{StatusCode, header};
use arena_store::{Role, SESSION_DAYS, SecretKind, Store, User};

use crate::error::{Result, WebError};

const COOKIE: &str = "arena_session";

pub fn session_secret(request: &HttpRequest) -> Option<String> {
    request.cookie(COOKIE).map(|cookie| cookie.value().to_owned())
}

pub fn session_cookie(request: &HttpRequest, secret: String) -> Cookie<'static> {
    Cookie::build(COOKIE, secret)
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(request.connection_info().scheme() == "https")
        .max_age(Duration::days(SESSION_DAYS))
        .finish()
}

pub async fn signed_in_user(request: &HttpRequest, store: &Store) -> Result<Option<User>> {
    match session_secret(request) {
        Some(secret) => Ok(store.authenticate(SecretKind::Session, &secret).await?),
        None => Ok(None),
    }
}

/// The token's user, if the request has a token. A token that is not valid is an error.
pub async fn token_user(request: &HttpRequest, store: &Store) -> Result<Option<User>> {
    let Some(value) = request.headers().get(header::AUTHORIZATION) else {
        return Ok(None);
    };
    let secret = value.to_str().unwrap_or_default().rsplit(' ').next().unwrap_or_default();
    let refused = || unauthorized("this API token is not valid here, or was revoked");
    store.authenticate(SecretKind::Token, secret).await?.map(Some).ok_or_else(refused)
}

pub async fn require_token(request: &HttpRequest, store: &Store, role: Role) -> Result<User> {
    let user = token_user(request, store).await?;
    require_role(
        user.ok_or_else(|| unauthorized("this needs an API token, sent as `Authorization: Bearer TOKEN`"))?,
        role,
    )
}

pub fn require_role(user: User, role: Role) -> Result<User> {
    if user.role >= role {
        return Ok(user);
    }
    let (name, needed) = (user.name, role.name());
    let cure =
        format!("an admin can give it at /admin/users, or with `arena admin token {name} --role {needed}`");
    Err(WebError::new(StatusCode::FORBIDDEN, format!("{name} does not have the role {needed}; {cure}")))
}

fn unauthorized(cause: &str) -> WebError {
    WebError::new(
        StatusCode::UNAUTHORIZED,
        format!("{cause}; make one at /account, or with `arena admin token NAME`"),
    )
}
