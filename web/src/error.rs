use actix_web::http::StatusCode;
use actix_web::{HttpResponse, ResponseError};
use arena_store::Error as StoreError;
use serde_json::json;

pub type Result<T = HttpResponse> = std::result::Result<T, WebError>;

/// A refusal as the user gets it: JSON from the API, and a page elsewhere.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct WebError {
    pub status: StatusCode,
    pub message: String,
}

impl WebError {
    pub fn new(status: StatusCode, message: impl ToString) -> WebError {
        WebError { status, message: message.to_string() }
    }

    pub fn invalid(message: impl ToString) -> WebError {
        WebError::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn no_such_address() -> WebError {
        WebError::new(StatusCode::NOT_FOUND, "there is nothing at this address")
    }

    /// The cause goes to the log, and not to the user.
    pub fn internal(cause: impl std::fmt::Display) -> WebError {
        tracing::error!("{cause}");
        WebError::new(StatusCode::INTERNAL_SERVER_ERROR, "the arena failed; its log says why")
    }

    /// Scripts may rely on these.
    fn code(&self) -> &'static str {
        match self.status.as_u16() {
            401 => "unauthorized",
            403 => "forbidden",
            404 => "not-found",
            409 => "taken",
            413 => "too-large",
            422 => "invalid",
            503 => "unavailable",
            500.. => "internal",
            _ => "bad-request",
        }
    }

    /// The message as a sentence, for a page.
    pub fn sentence(&self) -> String {
        let mut letters = self.message.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
    }
}

impl From<StoreError> for WebError {
    fn from(error: StoreError) -> WebError {
        match error {
            StoreError::Invalid(message) => WebError::invalid(message),
            StoreError::Taken(message) => WebError::new(StatusCode::CONFLICT, message),
            StoreError::NotFound(message) => WebError::new(StatusCode::NOT_FOUND, message),
            StoreError::WrongCredentials(message) => WebError::new(StatusCode::UNAUTHORIZED, message),
            StoreError::Unreachable(cause) => {
                tracing::warn!("{cause}");
                WebError::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "the arena's database is not answering; try again shortly",
                )
            }
            StoreError::Internal(cause) => WebError::internal(cause),
        }
    }
}

impl ResponseError for WebError {
    fn status_code(&self) -> StatusCode {
        self.status
    }

    fn error_response(&self) -> HttpResponse {
        HttpResponse::build(self.status)
            .json(json!({"error": {"code": self.code(), "message": self.message}}))
    }
}
