//! Asking for a game's review, and following it.

use actix_web::http::{StatusCode, header};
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
    let (status, key, cause) = match store.request_review(record, asker).await? {
        ReviewRequestOutcome::Taken => return Ok(()),
        ReviewRequestOutcome::Unfinished => {
            (StatusCode::CONFLICT, "review-unfinished", "only a finished game can be reviewed")
        }
        ReviewRequestOutcome::TooManyOfOwn => (
            StatusCode::TOO_MANY_REQUESTS,
            "reviews-waiting",
            "you have too many reviews waiting; ask again when one is done",
        ),
        ReviewRequestOutcome::QueueIsFull => {
            (StatusCode::TOO_MANY_REQUESTS, "reviews-full", "the queue of reviews is full; ask again later")
        }
    };
    Err(WebError::new(status, cause).translated_as(key))
}

/// Only one who has the game has the key.
pub async fn progress(site: web::Data<Site>, key: web::Path<String>) -> Result {
    let review = site.store.review(&key).await?.ok_or_else(WebError::no_such_address)?;
    let progress = json!({"status": review.status, "done": review.appraisals.len()});
    Ok(HttpResponse::Ok().insert_header((header::CACHE_CONTROL, "no-store")).json(progress))
}
