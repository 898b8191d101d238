//! The status that each of the store's errors gets.

use actix_web::http::StatusCode;
use arena_store::{Complaints, Error as StoreError, Refusal};
use parking_lot::Mutex;
use serde_json::json;

use super::WebError;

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
                    | Refusal::BotIsPrivate { .. }
                    | Refusal::BotIsPublic { .. }
                    | Refusal::BotHasPlayedInPublic { .. }
                    | Refusal::LastAdmin
                    | Refusal::KeyReused { .. } => StatusCode::CONFLICT,
                    Refusal::SpentLink
                    | Refusal::NoSuchBot { .. }
                    | Refusal::NoSuchTable
                    | Refusal::AccountGone
                    | Refusal::NoSuchRatingTable { .. }
                    | Refusal::NoSuchEntrant { .. }
                    | Refusal::WrongInviteCode
                    | Refusal::NoSuchRow { .. }
                    | Refusal::NotAMember { .. }
                    | Refusal::NoSuchGame { .. }
                    | Refusal::NoSuchTournament { .. } => StatusCode::NOT_FOUND,
                    Refusal::InviteOnly
                    | Refusal::SignUpClosed
                    | Refusal::Banned
                    | Refusal::NotTheOwner
                    | Refusal::NotTheOrganizer
                    | Refusal::GamesAreSecret
                    | Refusal::NotOnRoster
                    | Refusal::NeedsOwnLink
                    | Refusal::RowIsTaken
                    | Refusal::HasAnotherRow { .. }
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
    COMPLAINTS.lock().note(Err::<(), _>(cause));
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
