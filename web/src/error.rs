use actix_web::http::StatusCode;
use actix_web::{HttpResponse, ResponseError};
use arena_store::{Error as StoreError, Refusal};
use serde_json::{Value, json};

use crate::language::Language;

pub type Result<T = HttpResponse> = std::result::Result<T, WebError>;

/// A refusal as the user gets it: JSON from the API, and a page elsewhere.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct WebError {
    pub status: StatusCode,
    pub message: String,
    /// The `key` and the values of the message `refusal-KEY`, in catalogues other than English.
    translation: Value,
}

impl WebError {
    pub fn new(status: StatusCode, message: impl ToString) -> WebError {
        WebError { status, message: message.to_string(), translation: Value::Null }
    }

    pub fn translated_as(self, key: &str) -> WebError {
        WebError { translation: json!({"key": key}), ..self }
    }

    pub fn invalid(message: impl ToString) -> WebError {
        WebError::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn no_such_address() -> WebError {
        WebError::new(StatusCode::NOT_FOUND, "there is nothing at this address")
            .translated_as("no-such-address")
    }

    /// The cause goes to the log, and not to the user.
    pub fn internal(cause: impl std::fmt::Display) -> WebError {
        tracing::error!("{cause}");
        WebError::new(StatusCode::INTERNAL_SERVER_ERROR, "the arena failed; its log says why")
            .translated_as("internal")
    }

    /// Scripts may rely on these.
    fn code(&self) -> &'static str {
        match self.status.as_u16() {
            401 => "unauthorized",
            403 => "forbidden",
            404 => "not-found",
            409 => "conflict",
            413 => "too-large",
            422 => "invalid",
            429 => "over-limit",
            503 => "unavailable",
            500.. => "internal",
            _ => "bad-request",
        }
    }

    pub fn key(&self) -> &str {
        self.translation["key"].as_str().unwrap_or_default()
    }

    /// The message as a sentence, for a page.
    pub fn sentence(&self, language: Language) -> String {
        if let Some(translated) = language.try_say(&format!("refusal-{}", self.key()), &self.translation) {
            return translated;
        }
        let mut letters = self.message.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
    }
}

impl From<StoreError> for WebError {
    fn from(error: StoreError) -> WebError {
        match error {
            StoreError::Invalid(message) => WebError::invalid(message),
            StoreError::Refused(refusal) => {
                let status = match refusal {
                    Refusal::NameTaken { .. } | Refusal::HouseName => StatusCode::CONFLICT,
                    Refusal::SpentLink
                    | Refusal::NoSuchBot { .. }
                    | Refusal::NoSuchTable
                    | Refusal::NoSuchGame { .. }
                    | Refusal::NoSuchTournament { .. } => StatusCode::NOT_FOUND,
                    Refusal::InviteOnly
                    | Refusal::SignUpClosed
                    | Refusal::Banned
                    | Refusal::NotTheOwner
                    | Refusal::ModuleIsPrivate { .. } => StatusCode::FORBIDDEN,
                    Refusal::TooManyUploads { .. }
                    | Refusal::StorageFull { .. }
                    | Refusal::QueueFull { .. } => StatusCode::TOO_MANY_REQUESTS,
                    _ => StatusCode::UNPROCESSABLE_ENTITY,
                };
                WebError { translation: json!(refusal), ..WebError::new(status, refusal) }
            }
            StoreError::Unreachable(cause) => {
                tracing::warn!("{cause}");
                WebError::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "the arena's database is not answering; try again shortly",
                )
                .translated_as("unavailable")
            }
            StoreError::Internal(cause) => WebError::internal(cause),
        }
    }
}

impl From<Refusal> for WebError {
    fn from(refusal: Refusal) -> WebError {
        StoreError::Refused(refusal).into()
    }
}

impl From<arena_tables::Refusal> for WebError {
    fn from(refusal: arena_tables::Refusal) -> WebError {
        Refusal::Table(refusal).into()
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
