//! A game's review.

use actix_web::{HttpResponse, web};
use arena_referee::schema::one_of;
use arena_rules::Color;
use arena_store::{ReviewStatus, Role, Store, StoredGame, User};
use serde::Serialize;
use utoipa::ToSchema;
use utoipa::openapi::{RefOr, Schema};

use crate::records::review;
use crate::shared::api::ApiRequest;
use crate::shared::error::{Result, WebError};

#[derive(Serialize, ToSchema)]
#[schema(as = Review)]
struct ReviewJson {
    #[schema(inline)]
    status: ReviewStatus,
    /// For Black, at the start and after each move so far. In Othello it is hundredths of a disc. Elsewhere it is
    /// hundredths of the logarithm of the odds, or for a proven win 30000 less the moves until it. It is null
    /// while it would help in a rated game that is in play.
    evaluations: Vec<Option<i32>>,
    #[schema(inline)]
    mistakes: Vec<MistakeJson>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Mistake)]
struct MistakeJson {
    /// The move's index in `moves`.
    ply: usize,
    #[schema(schema_with = color)]
    color: Color,
    /// It is worse than a mere mistake.
    is_blunder: bool,
    /// The better move, and what would follow.
    better: Vec<String>,
}

fn color() -> RefOr<Schema> {
    one_of(&Color::BOTH.map(Color::name))
}

/// A game's review by house/search
#[utoipa::path(get, path = "/api/v1/games/{id}/review", tag = "results", params(("id" = i64, Path)), responses(
    (status = 200, description = "The review so far.", body = ReviewJson),
    (status = 403, description = "The games are secret until the end."),
    (status = 422, description = "The caller is playing a rated game."),
))]
pub async fn get_review(api: ApiRequest, id: web::Path<i64>) -> Result {
    let reader = api.caller().await?;
    let game = api.store().full_game(*id, reader.as_ref()).await?.game;
    show_review(api.store(), &game, reader.as_ref()).await
}

/// Ask for a game's review
///
/// It is queued, unless it is there already. Ask for it with GET until its status is no longer `queued`.
#[utoipa::path(post, path = "/api/v1/games/{id}/review", tag = "results", security(("token" = [])), params(("id" = i64, Path)), responses(
    (status = 200, description = "The review so far.", body = ReviewJson),
    (status = 409, description = "The game is not finished."),
    (status = 422, description = "The caller is playing a rated game."),
    (status = 429, description = "Too many reviews are waiting."),
))]
pub async fn request_review(api: ApiRequest, id: web::Path<i64>) -> Result {
    let asker = api.require(Role::Player).await?;
    let game = api.store().full_game(*id, Some(&asker)).await?.game;
    review::ask(api.store(), &game.record(), &asker).await?;
    show_review(api.store(), &game, Some(&asker)).await
}

async fn show_review(store: &Store, game: &StoredGame, reader: Option<&User>) -> Result {
    let none =
        || WebError::not_found("this game has no review; ask for one with POST").translated_as("no-review");
    let record = &game.record();
    let review = store.review_for(record, game.finished_at, reader).await?;
    let review = review.filter(|_| record.result.is_some()).ok_or_else(none)?;
    let found = review.mistakes(record).into_iter().map(|mistake| MistakeJson {
        ply: mistake.ply,
        color: mistake.color,
        is_blunder: mistake.severity == arena_records::review::Severity::Blunder,
        better: mistake.better.iter().map(ToString::to_string).collect(),
    });
    let evaluations = review.evaluations().collect();
    Ok(HttpResponse::Ok().json(ReviewJson { status: review.status, evaluations, mistakes: found.collect() }))
}
