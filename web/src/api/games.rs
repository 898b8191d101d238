use actix_web::{HttpRequest, HttpResponse, web};
use arena_store::{FullGame, StoredGame, Venue};
use arena_tournaments::GameReport;
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::{PAGE, bots};
use crate::error::Result;
use crate::{Site, auth};

#[derive(Serialize)]
struct Described<'a> {
    id: i64,
    /// `None` for a game at a table.
    tournament: Option<i64>,
    #[serde(flatten)]
    report: GameReport<'a>,
}

fn describe(game: &StoredGame) -> Described<'_> {
    let names = game.names.each_ref().map(String::as_str);
    let report =
        GameReport::so_far(game.number, names, &game.transcript, game.verdict, game.reason.as_deref());
    Described { id: game.id, tournament: game.in_tournament().map(|game| game.tournament_id), report }
}

pub async fn show(site: web::Data<Site>, request: HttpRequest, id: web::Path<i64>) -> Result {
    let user = auth::token_user(&request, &site.store).await?;
    let FullGame { game, bots, provenance } = site.store.full_game(*id, user.as_ref()).await?;
    let mut described = json!(describe(&game));
    described["conditions"] = match &game.venue {
        Venue::Tournament(game) => json!(game.conditions),
        Venue::Table(game) => json!(game.settings),
    };
    described["bots"] = json!(bots.map(|bot| bot.as_ref().map(bots::describe)));
    described["provenance"] = json!(provenance);
    Ok(HttpResponse::Ok().json(described))
}

#[derive(Deserialize)]
pub struct AfterNumber {
    #[serde(default)]
    after: i32,
}

#[derive(Serialize)]
struct Listed<'a> {
    games: Vec<Described<'a>>,
}

pub async fn of_tournament(
    site: web::Data<Site>,
    request: HttpRequest,
    id: web::Path<i64>,
    query: web::Query<AfterNumber>,
) -> Result {
    let user = auth::token_user(&request, &site.store).await?;
    let access = site.store.access(*id, user.as_ref()).await?;
    let mut games = site.store.tournament_games(access, query.after, PAGE).await?;
    site.store.add_logs(&site.store.assignment(*id).await?, user.as_ref(), &mut games).await?;
    Ok(HttpResponse::Ok().json(Listed { games: games.iter().map(describe).collect() }))
}
