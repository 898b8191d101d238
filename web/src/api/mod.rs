//! The JSON API under /api/v1. `docs/api.md` describes it.

pub mod accounts;
pub mod bots;
pub mod games;
pub mod tournaments;

use actix_web::web::{ServiceConfig, resource};
use actix_web::{HttpResponse, web};
use arena_rules::Game;
use serde::Deserialize;
use serde_json::json;

use crate::Site;
use crate::error::Result;

/// The length of a list's page.
const PAGE: i64 = 1000;

pub fn routes(site: &mut ServiceConfig) {
    site.service(resource("/api/v1/me").get(accounts::me))
        .service(resource("/api/v1/tokens").post(accounts::create_token))
        .service(resource("/api/v1/bots").get(bots::list).post(bots::push))
        .service(resource("/api/v1/bots/{owner}/{name}").get(bots::show).patch(bots::change))
        .service(resource("/api/v1/bots/{owner}/{name}/{version}/module").get(bots::module))
        .service(resource("/api/v1/tournaments").get(tournaments::list).post(tournaments::submit))
        .service(resource("/api/v1/tournaments/{id}").get(tournaments::show))
        .service(resource("/api/v1/tournaments/{id}/games").get(games::of_tournament))
        .service(resource("/api/v1/games/{id}").get(games::show))
        .service(resource("/api/v1/ratings").get(ratings));
}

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
