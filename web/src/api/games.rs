use actix_web::{HttpRequest, HttpResponse, web};
use arena_store::{FullGame, Provenance, StoredGame, Venue};
use arena_tournaments::{Conditions, GameReport};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::bots::Bot;
use super::input::Parameters;
use super::paging::{self, Paging};
use super::shapes;
use super::tournaments::TournamentPath;
use crate::error::Result;
use crate::{Site, auth};

#[derive(Serialize, ToSchema)]
pub struct Game<'a> {
    id: i64,
    /// Null for a game at a table.
    tournament: Option<i64>,
    #[serde(flatten)]
    #[schema(value_type = shapes::GameReport, inline)]
    report: GameReport<'a>,
}

impl Game<'_> {
    pub fn of(game: &StoredGame) -> Game<'_> {
        let names = game.names.each_ref().map(String::as_str);
        let report =
            GameReport::so_far(game.number, names, &game.transcript, game.verdict, game.reason.as_deref());
        Game { id: game.id, tournament: game.in_tournament().map(|game| game.tournament_id), report }
    }
}

#[derive(Serialize, ToSchema)]
struct GameDetails<'a> {
    #[serde(flatten)]
    game: Game<'a>,
    #[schema(inline)]
    conditions: Terms,
    /// Black's and White's versions; null for a person.
    #[schema(value_type = Vec<Option<Bot>>)]
    bots: [Option<Bot>; 2],
    #[schema(value_type = Option<shapes::Provenance>)]
    provenance: Option<Provenance>,
    /// Only in a game that was played on from a position that was set up.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Option<shapes::Start>, inline)]
    start: Option<&'a arena_records::Start>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
enum Terms {
    #[schema(value_type = shapes::Conditions)]
    Tournament(Conditions),
    #[schema(value_type = shapes::TableSettings)]
    Table(arena_tables::Settings),
}

/// One game, of a tournament or at a table
#[utoipa::path(get, path = "/api/v1/games/{id}", tag = "results", params(("id" = i64, Path)), responses(
    (status = 200, description = "The game so far.", body = GameDetails),
))]
pub async fn get_game(site: web::Data<Site>, request: HttpRequest, id: web::Path<i64>) -> Result {
    let user = auth::caller(&request, &site.store).await?;
    let FullGame { game, bots, provenance } = site.store.full_game(*id, user.as_ref()).await?;
    let (conditions, start) = match &game.venue {
        Venue::Tournament(game) => (Terms::Tournament(game.conditions), None),
        Venue::Table(game) => (Terms::Table(game.settings), game.start.as_ref()),
    };
    let bots = bots.map(|bot| bot.map(Bot::from));
    Ok(HttpResponse::Ok().json(GameDetails { game: Game::of(&game), conditions, bots, provenance, start }))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AfterNumber {
    /// Begin after the game of this number.
    pub after: Option<i32>,
}

#[derive(Serialize, ToSchema)]
pub struct GameList<'a> {
    pub games: Vec<Game<'a>>,
    /// The address of the next page, if there is one.
    pub next: Option<String>,
}

/// A tournament's finished games
///
/// A page is shorter where logs are long. Games end out of order, so to miss none of a running tournament's,
/// follow its events.
#[utoipa::path(
    get, path = "/api/v1/tournaments/{id}/games", tag = "results", params(TournamentPath, AfterNumber, Paging),
    responses(
        (status = 200, description = "In schedule order.", body = GameList),
        (status = 403, description = "The games are secret until the end."),
    ),
)]
pub async fn list_games(
    site: web::Data<Site>,
    request: HttpRequest,
    path: web::Path<TournamentPath>,
    Parameters(place): Parameters<AfterNumber>,
    Parameters(paging): Parameters<Paging>,
) -> Result {
    let user = auth::caller(&request, &site.store).await?;
    let access = site.store.access(path.id, user.as_ref()).await?;
    let mut games = site.store.tournament_games(access, place.after.unwrap_or(0), paging.to_load()?).await?;
    let loaded = games.len();
    paging.cut(&mut games);
    site.store.add_logs(&site.store.assignment(path.id).await?, user.as_ref(), &mut games).await?;
    let next = games
        .last()
        .filter(|_| games.len() < loaded)
        .map(|last| paging::next(&request, "after", last.number));
    Ok(HttpResponse::Ok().json(GameList { games: games.iter().map(Game::of).collect(), next }))
}
