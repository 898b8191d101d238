//! What every request passes through: the check of its origin, the look of errors, and safety headers.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::http::header::{self, HeaderValue};
use actix_web::middleware::Next;
use actix_web::{HttpRequest, HttpResponse, ResponseError};

use crate::error::{Result, WebError};
use crate::monitoring::health;
use crate::page::Page;
use crate::traffic::FORM_BYTES;

const HEADERS: [(header::HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::REFERRER_POLICY, "same-origin"),
];

pub async fn guard(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    // In the API a cookie only reads, so another site has nothing to gain there.
    let is_api = request.path().starts_with("/api/") || health::PATHS.contains(&request.path());
    let checked =
        if is_api || request.method().is_safe() { Ok(()) } else { refuse_other_sites(request.request()) };
    let mut response = match checked {
        Ok(()) => next.call(request).await?,
        Err(error) => request.error_response(error),
    };
    if let Some(error) = error_in(response.response()) {
        let shown =
            if is_api { error.error_response() } else { Page::error(response.request(), &error).await };
        response = response.into_response(shown);
    }
    Ok(with_safety_headers(response))
}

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
    let refusal = || {
        WebError::new(StatusCode::FORBIDDEN, "this was sent from another site").translated_as("another-site")
    };
    if is_foreign { Err(refusal()) } else { Ok(()) }
}

/// Ours, or one that actix made for a request it could not read.
fn error_in(response: &HttpResponse) -> Option<WebError> {
    let (status, error) = (response.status(), response.error());
    match error.and_then(|error| error.as_error::<WebError>()) {
        Some(ours) => Some(ours.clone()),
        None if status == StatusCode::NOT_FOUND => Some(WebError::no_such_address()),
        None if status == StatusCode::METHOD_NOT_ALLOWED => Some(
            WebError::new(status, "this address does not take that method").translated_as("wrong-method"),
        ),
        None if status == StatusCode::PAYLOAD_TOO_LARGE && error.is_some() => Some(
            WebError::new(status, format!("a form may have {} KiB", FORM_BYTES >> 10))
                .translated_as("long-form"),
        ),
        None => error.map(|error| {
            WebError::new(status, format!("the request cannot be read: {error}")).translated_as("unreadable")
        }),
    }
}
