//! Finding games, their files, and their reviews.

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse, web};
use arena_rules::Color;
use arena_store::archive::{ReviewStatus, Search};
use arena_store::{Role, Store, StoredGame, User};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::games::{Game, GameList};
use super::input::Parameters;
use super::paging::{self, Paging};
use super::shapes;
use crate::error::{Result, WebError};
use crate::records::downloads::FormatQuery;
use crate::records::query::SearchQuery;
use crate::records::review;
use crate::{Site, auth};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct BeforeGame {
    /// Begin after the game with this id.
    before: Option<i64>,
}

/// Search the finished games
///
/// Games of private and secret tournaments are listed only with their tournament. Games at tables that are not public are
/// listed only for a caller who is the `person`.
#[utoipa::path(get, path = "/api/v1/games", tag = "results", params(SearchQuery, BeforeGame, Paging), responses(
    (status = 200, description = "Latest first, without logs.", body = GameList),
    (status = 404, description = "There is no such bot."),
    (status = 422, description = "There is no such person."),
))]
pub async fn search_games(
    site: web::Data<Site>,
    request: HttpRequest,
    Parameters(query): Parameters<SearchQuery>,
    Parameters(place): Parameters<BeforeGame>,
    Parameters(paging): Parameters<Paging>,
) -> Result {
    let (limit, search) = (paging.to_load()?, query.search(&site.store).await?);
    let search =
        Search { reader_id: auth::caller(&request, &site.store).await?.map(|user| user.id), ..search };
    let mut games = site.store.search_games(&search, place.before, limit).await?;
    let next = paging.cut(&mut games).map(|last| paging::next(&request, "before", last.id));
    Ok(HttpResponse::Ok().json(GameList { games: games.iter().map(Game::of).collect(), next }))
}

/// Download a game
#[utoipa::path(get, path = "/api/v1/games/{id}/record", tag = "results", params(("id" = i64, Path), FormatQuery), responses(
    (status = 200, description = "The game so far, as a file.", content(
        (Object = "application/json"), (String = "application/octet-stream"),
    )),
    (status = 403, description = "The games are secret until the end."),
))]
pub async fn get_record(
    site: web::Data<Site>,
    request: HttpRequest,
    id: web::Path<i64>,
    Parameters(wanted): Parameters<FormatQuery>,
) -> Result {
    let reader = auth::caller(&request, &site.store).await?;
    wanted.attach(&site.store.full_game(*id, reader.as_ref()).await?.game.record(), &format!("game-{id}"))
}

#[derive(Serialize, ToSchema)]
struct Review {
    #[schema(inline)]
    status: ReviewStatus,
    /// For Black, at the start and after each move so far. In Othello it is hundredths of a disc. Elsewhere it is
    /// hundredths of the logarithm of the odds, or for a proven win 30000 less the moves until it. It is null
    /// while it would help in a rated game that is in play.
    evaluations: Vec<Option<i32>>,
    #[schema(inline)]
    mistakes: Vec<Mistake>,
}

#[derive(Serialize, ToSchema)]
struct Mistake {
    /// The move's index in `moves`.
    ply: usize,
    #[schema(value_type = shapes::Color, inline)]
    color: Color,
    /// It is worse than a mere mistake.
    is_blunder: bool,
    /// The better move, and what would follow.
    better: Vec<String>,
}

/// A game's review by house/search
#[utoipa::path(get, path = "/api/v1/games/{id}/review", tag = "results", params(("id" = i64, Path)), responses(
    (status = 200, description = "The review so far.", body = Review),
    (status = 403, description = "The games are secret until the end."),
    (status = 422, description = "The caller is playing a rated game."),
))]
pub async fn get_review(site: web::Data<Site>, request: HttpRequest, id: web::Path<i64>) -> Result {
    let reader = auth::caller(&request, &site.store).await?;
    let game = site.store.full_game(*id, reader.as_ref()).await?.game;
    show_review(&site.store, &game, reader.as_ref()).await
}

/// Ask for a game's review
///
/// It is queued, unless it is there already. Ask for it with GET until its status is no longer `queued`.
#[utoipa::path(post, path = "/api/v1/games/{id}/review", tag = "results", security(("token" = [])), params(("id" = i64, Path)), responses(
    (status = 200, description = "The review so far.", body = Review),
    (status = 409, description = "The game is not finished."),
    (status = 422, description = "The caller is playing a rated game."),
    (status = 429, description = "Too many reviews are waiting."),
))]
pub async fn request_review(site: web::Data<Site>, request: HttpRequest, id: web::Path<i64>) -> Result {
    let asker = auth::require_caller(&request, &site.store, Role::Player).await?;
    let game = site.store.full_game(*id, Some(&asker)).await?.game;
    review::ask(&site.store, &game.record(), &asker).await?;
    show_review(&site.store, &game, Some(&asker)).await
}

async fn show_review(store: &Store, game: &StoredGame, reader: Option<&User>) -> Result {
    let none = || {
        WebError::new(StatusCode::NOT_FOUND, "this game has no review; ask for one with POST")
            .translated_as("no-review")
    };
    let record = &game.record();
    let review = store.review_for(record, game.finished_at, reader).await?;
    let review = review.filter(|_| record.result.is_some()).ok_or_else(none)?;
    let found = review.mistakes(record).into_iter().map(|mistake| Mistake {
        ply: mistake.ply,
        color: mistake.color,
        is_blunder: mistake.gravity == arena_records::review::Gravity::Blunder,
        better: mistake.better.iter().map(ToString::to_string).collect(),
    });
    let evaluations = review.evaluations().collect();
    Ok(HttpResponse::Ok().json(Review { status: review.status, evaluations, mistakes: found.collect() }))
}
