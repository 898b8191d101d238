//! Refusing requests from other sites, and the headers that every answer gets.

use actix_web::HttpRequest;
use actix_web::dev::ServiceResponse;
use actix_web::http::header::{self, HeaderValue};

use crate::shared::error::{Result, WebError};

const HEADERS: [(header::HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
];

pub fn with_safety_headers(mut response: ServiceResponse) -> ServiceResponse {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// Browsers send `Sec-Fetch-Site` only to secure origins, and `Origin` with every POST and socket.
pub fn refuse_other_sites(request: &HttpRequest) -> Result<()> {
    let text = |name: &str| request.headers().get(name).map(|value| value.to_str().unwrap_or_default());
    let is_foreign = match (text("sec-fetch-site"), text("origin")) {
        (Some(site), _) => !matches!(site, "same-origin" | "none"),
        (None, Some(origin)) => {
            origin.split_once("://").is_none_or(|(_, host)| host != request.connection_info().host())
        }
        (None, None) => false,
    };
    let refusal = || WebError::forbidden("this was sent from another site").translated_as("another-site");
    if is_foreign { Err(refusal()) } else { Ok(()) }
}
