//! The JSON API under /api/v1. `docs/api.md` describes it.

pub mod accounts;
pub mod bots;
pub mod games;
pub mod tournaments;

use actix_web::{HttpResponse, web};
use arena_rules::Game;
use serde::Deserialize;
use serde_json::json;

use crate::Site;
use crate::error::Result;

/// The length of a list's page.
const PAGE: i64 = 1000;

pub async fn health(site: web::Data<Site>) -> Result {
    site.store.ping().await?;
    Ok(HttpResponse::Ok().json(json!({"status": "ok"})))
}

#[derive(Deserialize)]
pub struct RatingsQuery {
    game: Option<Game>,
}

pub async fn ratings(site: web::Data<Site>, query: web::Query<RatingsQuery>) -> Result {
    Ok(HttpResponse::Ok().json(json!({"tables": site.store.rating_tables(query.game).await?})))
}
