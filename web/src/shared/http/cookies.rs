use actix_web::HttpRequest;
use actix_web::cookie::time::Duration;
use actix_web::cookie::{Cookie, SameSite};

/// A cookie for the whole site that scripts cannot read, and other sites' forms do not carry.
/// One that lasts no days removes the cookie of that name.
pub fn private(request: &HttpRequest, name: &'static str, value: &str, days: i64) -> Cookie<'static> {
    Cookie::build(name, value.to_owned())
        .path("/")
        .http_only(true)
        .same_site(SameSite::Lax)
        .secure(request.connection_info().scheme() == "https")
        .max_age(Duration::days(days))
        .finish()
}
