mod json;
mod store;

use actix_web::HttpResponse;
use actix_web::http::StatusCode;
use serde_json::{Value, json};

use crate::language::Language;
pub use json::Failure;

pub type Result<T = HttpResponse> = std::result::Result<T, WebError>;

/// A refusal as the user gets it: JSON from the API, and a page elsewhere.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{message}")]
pub struct WebError {
    pub status: StatusCode,
    pub message: String,
    /// The `key` and the values of the message `refusal-KEY`, in catalogues other than English.
    translation: Value,
    /// For the header `Allow`.
    allowed_methods: Option<String>,
}

impl WebError {
    pub fn new(status: StatusCode, message: impl ToString) -> WebError {
        WebError { status, message: message.to_string(), translation: Value::Null, allowed_methods: None }
    }

    pub fn translated_as(self, key: &str) -> WebError {
        WebError { translation: json!({"key": key}), ..self }
    }

    pub fn invalid(message: impl ToString) -> WebError {
        WebError::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn bad_parameter(message: impl ToString) -> WebError {
        WebError::new(StatusCode::BAD_REQUEST, message).translated_as("bad-parameter")
    }

    pub fn no_such_address() -> WebError {
        WebError::new(StatusCode::NOT_FOUND, "there is nothing at this address")
            .translated_as("no-such-address")
    }

    pub fn wrong_method(allowed: &str) -> WebError {
        let error =
            WebError::new(StatusCode::METHOD_NOT_ALLOWED, format!("this address takes only {allowed}"));
        WebError { allowed_methods: Some(allowed.into()), ..error.translated_as("wrong-method") }
    }

    /// The cause goes to the log, and not to the user.
    pub fn internal(cause: impl std::fmt::Display) -> WebError {
        tracing::error!("{cause}");
        WebError::new(StatusCode::INTERNAL_SERVER_ERROR, "the arena failed; its log says why")
            .translated_as("internal")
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
