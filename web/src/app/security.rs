//! What every request passes through: the check of its origin, the look of errors, and safety headers.

use actix_web::body::BoxBody;
use actix_web::dev::{ServiceRequest, ServiceResponse};
use actix_web::http::StatusCode;
use actix_web::middleware::Next;
use actix_web::{HttpResponse, ResponseError};

use super::traffic::limiter::FORM_BYTES;
use crate::monitoring::health::PATHS;
use crate::shared::error::WebError;
use crate::shared::http::security::{refuse_other_sites, with_safety_headers};
use crate::shared::page::Page;

pub async fn guard(request: ServiceRequest, next: Next<BoxBody>) -> actix_web::Result<ServiceResponse> {
    // In the API a cookie only reads, so another site has nothing to gain there.
    let is_api = request.path().starts_with("/api/") || PATHS.contains(&request.path());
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
