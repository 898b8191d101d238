//! Refusals and failures, as pages and the API show them.

mod store;

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

use super::language::Language;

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

    pub fn bad_request(message: impl ToString) -> WebError {
        WebError::new(StatusCode::BAD_REQUEST, message)
    }

    pub fn forbidden(message: impl ToString) -> WebError {
        WebError::new(StatusCode::FORBIDDEN, message)
    }

    pub fn not_found(message: impl ToString) -> WebError {
        WebError::new(StatusCode::NOT_FOUND, message)
    }

    pub fn conflict(message: impl ToString) -> WebError {
        WebError::new(StatusCode::CONFLICT, message)
    }

    pub fn too_large(message: impl ToString) -> WebError {
        WebError::new(StatusCode::PAYLOAD_TOO_LARGE, message)
    }

    pub fn over_limit(message: impl ToString) -> WebError {
        WebError::new(StatusCode::TOO_MANY_REQUESTS, message)
    }

    pub fn unavailable(message: impl ToString) -> WebError {
        WebError::new(StatusCode::SERVICE_UNAVAILABLE, message)
    }

    pub fn invalid(message: impl ToString) -> WebError {
        WebError::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub fn bad_parameter(message: impl ToString) -> WebError {
        WebError::bad_request(message).translated_as("bad-parameter")
    }

    pub fn no_such_address() -> WebError {
        WebError::not_found("there is nothing at this address").translated_as("no-such-address")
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

    pub fn key(&self) -> &str {
        self.translation["key"].as_str().unwrap_or_default()
    }

    /// The message as a sentence, for a page.
    pub fn sentence(&self, language: Language) -> String {
        if let Some(translated) = language.try_say(&format!("refusal-{}", self.key()), &self.translation) {
            return translated;
        }
        let (first, rest) = self.message.split_at_checked(1).unwrap_or(("", &self.message));
        let first = if self.begins_with_a_name() { first.into() } else { first.to_uppercase() };
        format!("{first}{rest}{}", if rest.ends_with(['.', '?']) { "" } else { "." })
    }

    /// A user's, a bot's or a file's, in which letter case matters. A name that could pass for a word must be among
    /// the values of the message.
    fn begins_with_a_name(&self) -> bool {
        let word = self.message.split(' ').next().unwrap_or_default();
        let is_word = word
            .trim_end_matches([',', ';'])
            .chars()
            .all(|letter| letter.is_ascii_alphabetic() || letter == '\'');
        let mut values = self.translation.as_object().into_iter().flatten();
        let is_value = values.any(|(name, value)| name != "key" && value == word);
        // As in `my bot.wasm: it is not a module`.
        let ending = self.message.split_once(": ").and_then(|(subject, _)| subject.rsplit_once('.'));
        let is_file =
            ending.is_some_and(|(_, ending)| ending.chars().all(|letter| letter.is_ascii_alphabetic()));
        !is_word || is_value || is_file
    }
}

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

#[test]
fn a_sentence_begins_with_a_capital_unless_it_begins_with_a_name() {
    use arena_store::StoreRefusal;

    for (error, beginning) in [
        (StoreRefusal::IsGuest { name: "ada".into() }.into(), "ada is a guest"),
        (StoreRefusal::BotIsRetired { bot: "ada/deep".into() }.into(), "ada/deep is retired"),
        (WebError::invalid("house/edges does not play renju"), "house/edges does not"),
        (WebError::invalid("mine.wasm was not sent"), "mine.wasm was"),
        (WebError::invalid("openings: line 2: that point is taken"), "openings: line 2"),
        (WebError::invalid("my bot.wasm: it is no module"), "my bot.wasm: it"),
        (WebError::invalid("émile has that account too"), "émile has"),
        (WebError::invalid("line 2: see mine.txt"), "Line 2: see mine.txt."),
        (StoreRefusal::NameTaken { name: "ada".into() }.into(), "The name ada is taken; choose another."),
    ] {
        let sentence = error.sentence(Language::English);
        assert!(sentence.starts_with(beginning), "{sentence}");
    }
}
