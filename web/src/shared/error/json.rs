//! A refusal as the API sends it.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use utoipa::ToSchema;

use super::web_error::WebError;

/// The body of every answer that is not a success.
#[derive(Serialize, ToSchema)]
pub struct Failure<'a> {
    #[schema(inline)]
    error: Cause<'a>,
}

#[derive(Serialize, ToSchema)]
struct Cause<'a> {
    /// It follows from the status.
    #[schema(inline)]
    code: Code,
    /// Finer than `code` and as stable, such as `no-such-bot`. Null where there is nothing finer.
    reason: Option<&'a str>,
    /// For people, with the cure. Its words may change.
    message: &'a str,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum Code {
    BadRequest,
    Unauthorized,
    Forbidden,
    NotFound,
    Conflict,
    TooLarge,
    Invalid,
    OverLimit,
    Internal,
    Unavailable,
}

impl WebError {
    fn code(&self) -> Code {
        match self.status.as_u16() {
            401 => Code::Unauthorized,
            403 => Code::Forbidden,
            404 => Code::NotFound,
            409 => Code::Conflict,
            413 => Code::TooLarge,
            422 => Code::Invalid,
            429 => Code::OverLimit,
            503 => Code::Unavailable,
            500.. => Code::Internal,
            _ => Code::BadRequest,
        }
    }
}

impl ResponseError for WebError {
    fn status_code(&self) -> StatusCode {
        self.status
    }

    fn error_response(&self) -> HttpResponse {
        let mut response = HttpResponse::build(self.status);
        if self.status == StatusCode::UNAUTHORIZED {
            response.insert_header((header::WWW_AUTHENTICATE, "Bearer"));
        }
        if let Some(allowed) = &self.allowed_methods {
            response.insert_header((header::ALLOW, allowed.as_str()));
        }
        let reason = self.translation["key"].as_str();
        response.json(Failure { error: Cause { code: self.code(), reason, message: &self.message } })
    }
}
