use std::sync::{Mutex, PoisonError};

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, ResponseError};
use arena_store::{Complaints, Error as StoreError, Refusal};
use serde::Serialize;
use serde_json::{Value, json};
use utoipa::ToSchema;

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
    /// For the header `Allow`.
    allowed_methods: Option<String>,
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
                    Refusal::NameTaken { .. }
                    | Refusal::HouseName
                    | Refusal::WrongStatus { .. }
                    | Refusal::NotStarted
                    | Refusal::TooFewEntrants { .. }
                    | Refusal::LastNightUnfinished
                    | Refusal::RegistrationClosed
                    | Refusal::TooManyEntries { .. }
                    | Refusal::TournamentIsFull
                    | Refusal::KeyReused { .. } => StatusCode::CONFLICT,
                    Refusal::SpentLink
                    | Refusal::NoSuchBot { .. }
                    | Refusal::NoSuchTable
                    | Refusal::NoSuchRatingTable { .. }
                    | Refusal::NoSuchEntrant { .. }
                    | Refusal::WrongInviteCode
                    | Refusal::NoSuchGame { .. }
                    | Refusal::NoSuchTournament { .. } => StatusCode::NOT_FOUND,
                    Refusal::InviteOnly
                    | Refusal::SignUpClosed
                    | Refusal::Banned
                    | Refusal::NotTheOwner
                    | Refusal::NotTheOrganizer
                    | Refusal::GamesAreSecret
                    | Refusal::NotOnRoster
                    | Refusal::ModuleIsPrivate { .. } => StatusCode::FORBIDDEN,
                    Refusal::TooManyUploads { .. }
                    | Refusal::StorageFull { .. }
                    | Refusal::QueueFull { .. } => StatusCode::TOO_MANY_REQUESTS,
                    _ => StatusCode::UNPROCESSABLE_ENTITY,
                };
                WebError { translation: json!(refusal), ..WebError::new(status, refusal) }
            }
            StoreError::Unreachable(cause) => {
                log_outage(cause);
                WebError::new(
                    StatusCode::SERVICE_UNAVAILABLE,
                    "the arena's database is not answering; try again shortly",
                )
                .translated_as("unavailable")
            }
            StoreError::DiskFull(cause) => {
                log_outage(cause);
                let message = "the arena's disk is full, so that was not stored; tell whoever runs the arena";
                WebError::new(StatusCode::SERVICE_UNAVAILABLE, message).translated_as("disk-full")
            }
            StoreError::Internal(cause) => WebError::internal(cause),
        }
    }
}

/// Every request meets the same one.
fn log_outage(cause: String) {
    static COMPLAINTS: Mutex<Complaints> = Mutex::new(Complaints::about("answer requests"));
    COMPLAINTS.lock().unwrap_or_else(PoisonError::into_inner).note(Err::<(), _>(cause));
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
