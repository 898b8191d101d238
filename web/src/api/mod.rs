//! The JSON API under /api/v1. `docs/api.md` describes it.

pub mod bots;
pub mod games;
pub mod tournaments;

use actix_web::{HttpRequest, HttpResponse, web};
use arena_rules::Game;
use arena_store::Role;
use serde::Deserialize;
use serde_json::json;

use crate::error::Result;
use crate::{Site, auth};

/// The length of a list's page.
const PAGE: i64 = 1000;

pub async fn health(site: web::Data<Site>) -> Result {
    site.store.ping().await?;
    Ok(HttpResponse::Ok().json(json!({"status": "ok"})))
}

pub async fn me(site: web::Data<Site>, request: HttpRequest) -> Result {
    Ok(HttpResponse::Ok().json(auth::require_token(&request, &site.store, Role::Player).await?))
}

#[derive(Deserialize)]
pub struct RatingsQuery {
    game: Option<Game>,
}

pub async fn ratings(site: web::Data<Site>, query: web::Query<RatingsQuery>) -> Result {
    Ok(HttpResponse::Ok().json(json!({"tables": site.store.rating_tables(query.game).await?})))
}
