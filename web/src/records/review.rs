//! Asking for a game's review, and following it.

use actix_web::http::{StatusCode, header};
use actix_web::{HttpResponse, web};
use arena_records::Record;
use arena_store::archive::ReviewRequest;
use arena_store::{Store, User};
use serde_json::json;

use super::subject::Subject;
use crate::Site;
use crate::error::{Result, WebError};
use crate::page::Page;
use crate::pages::guest;

pub async fn request(mut page: Page) -> Result {
    let subject = Subject::of(&page).await?;
    let asker = guest::user_or_new_guest(&mut page).await?;
    ask(page.store(), &subject.record, &asker).await?;
    Ok(page.go_to(&format!("{}#review", subject.place.link)))
}

pub async fn ask(store: &Store, record: &Record, asker: &User) -> Result<()> {
    let (status, key, cause) = match store.request_review(record, asker).await? {
        ReviewRequest::Taken => return Ok(()),
        ReviewRequest::Unfinished => {
            (StatusCode::CONFLICT, "review-unfinished", "only a finished game can be reviewed")
        }
        ReviewRequest::TooManyOfOwn => (
            StatusCode::TOO_MANY_REQUESTS,
            "reviews-waiting",
            "you have too many reviews waiting; ask again when one is done",
        ),
        ReviewRequest::QueueIsFull => {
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
