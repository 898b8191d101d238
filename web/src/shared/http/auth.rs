//! Who is asking: a cookie on pages, and a bearer token in the API, where a cookie may only read.

use actix_web::HttpRequest;
use actix_web::cookie::Cookie;
use actix_web::http::header;
use arena_store::{Role, SESSION_DAYS, SecretKind, Store, User};

use super::cookies;
use crate::shared::error::{Result, WebError};

pub const COOKIE: &str = "arena_session";

pub fn session_secret(request: &HttpRequest) -> Option<String> {
    request.cookie(COOKIE).map(|cookie| cookie.value().to_owned())
}

/// Without a secret, the cookie that signs the browser out.
pub fn session_cookie(request: &HttpRequest, secret: Option<&str>) -> Cookie<'static> {
    let days = if secret.is_some() { SESSION_DAYS } else { 0 };
    cookies::private(request, COOKIE, secret.unwrap_or_default(), days)
}

/// "Firefox, Android": just enough for a user to tell their own sign-ins apart.
pub fn browser_of(request: &HttpRequest) -> String {
    // Each claims to be those after it as well.
    const BROWSERS: [(&str, &str); 6] = [
        ("Edg", "Edge"),
        ("Firefox", "Firefox"),
        ("FxiOS", "Firefox"),
        ("CriOS", "Chrome"),
        ("Chrome", "Chrome"),
        ("Safari", "Safari"),
    ];
    const SYSTEMS: [(&str, &str); 6] = [
        ("Android", "Android"),
        ("iPhone", "iPhone"),
        ("iPad", "iPad"),
        ("Windows", "Windows"),
        ("Mac", "Mac"),
        ("Linux", "Linux"),
    ];
    let agent =
        request.headers().get(header::USER_AGENT).and_then(|value| value.to_str().ok()).unwrap_or_default();
    let found = [&BROWSERS[..], &SYSTEMS]
        .map(|known| known.iter().find(|(mark, _)| agent.contains(mark)).map(|&(_, name)| name));
    found.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

pub async fn signed_in_user(request: &HttpRequest, store: &Store) -> Result<Option<User>> {
    Ok(session_owner(request, store).await?.filter(|user| !user.is_banned))
}

pub async fn session_owner(request: &HttpRequest, store: &Store) -> Result<Option<User>> {
    match session_secret(request) {
        Some(secret) => Ok(store.secret_owner(SecretKind::Session, &secret).await?),
        None => Ok(None),
    }
}

pub fn token_secret(request: &HttpRequest) -> Option<&str> {
    let value = request.headers().get(header::AUTHORIZATION)?.to_str().unwrap_or_default();
    // A browser sends `Basic` to every address behind a proxy that asks for a password.
    value.rsplit(' ').next().filter(|_| !value.starts_with("Basic "))
}

pub fn require_role(user: User, role: Role) -> Result<User> {
    if user.role >= role {
        return Ok(user);
    }
    if user.role == Role::Guest {
        let cause = "a guest cannot do this; register first, at /register, and you keep your games";
        return Err(WebError::forbidden(cause).translated_as("guests-cannot"));
    }
    let (name, needed) = (user.name, role.name());
    let cure =
        format!("an admin can give it at /admin/users, or with `arena admin token {name} --role {needed}`");
    let cause = format!("the user {name} does not have the role {needed}; {cure}");
    Err(WebError::forbidden(cause).translated_as("lacks-role"))
}
