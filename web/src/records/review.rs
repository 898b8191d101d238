//! Asking for a game's review, and following it.

use actix_web::http::header;
use actix_web::{HttpResponse, web};
use arena_records::Record;
use arena_store::{ReviewRequestOutcome, Store, User};
use serde_json::json;

use super::requested_game::RequestedGame;
use crate::accounts::guest;
use crate::shared::error::{Result, WebError};
use crate::shared::page::Page;
use crate::shared::site::Site;

pub async fn request(mut page: Page) -> Result {
    let requested = RequestedGame::of(&page).await?;
    let asker = guest::user_or_new_guest(&mut page).await?;
    ask(page.store(), &requested.record, &asker).await?;
    Ok(page.go_to(&format!("{}#review", requested.place.link)))
}

pub async fn ask(store: &Store, record: &Record, asker: &User) -> Result<()> {
    let refusal = match store.request_review(record, asker).await? {
        ReviewRequestOutcome::Taken => return Ok(()),
        ReviewRequestOutcome::Unfinished => {
            WebError::conflict("only a finished game can be reviewed").translated_as("review-unfinished")
        }
        ReviewRequestOutcome::TooManyOfOwn => {
            WebError::over_limit("you have too many reviews waiting; ask again when one is done")
                .translated_as("reviews-waiting")
        }
        ReviewRequestOutcome::QueueIsFull => {
            WebError::over_limit("the queue of reviews is full; ask again later")
                .translated_as("reviews-full")
        }
    };
    Err(refusal)
}

/// Only one who has the game has the key.
pub async fn progress(site: web::Data<Site>, key: web::Path<String>) -> Result {
    let review = site.store.review(&key).await?.ok_or_else(WebError::no_such_address)?;
    let progress = json!({"status": review.status, "done": review.appraisals.len()});
    Ok(HttpResponse::Ok().insert_header((header::CACHE_CONTROL, "no-store")).json(progress))
}
