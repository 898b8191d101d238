//! Reading tournaments.

use actix_web::{HttpResponse, web};
use arena_store::{Access, SetAside, Status, Store, TournamentFilter};
use arena_tournaments::{FaultLosses, OpeningResults, Standings};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::access::TournamentPath;
use crate::bots::api::BotJson;
use crate::records::api::{GameJson, GameList};
use crate::shared::api::{ApiRequest, Paging, Parameters};
use crate::shared::error::Result;

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct AfterNumber {
    /// Begin after the game of this number.
    pub after: Option<i32>,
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
    api: ApiRequest,
    path: web::Path<TournamentPath>,
    Parameters(place): Parameters<AfterNumber>,
    Parameters(paging): Parameters<Paging>,
) -> Result {
    let user = api.caller().await?;
    let access = api.store().access(path.id, user.as_ref()).await?;
    let mut games = api.store().tournament_games(access, place.after.unwrap_or(0), paging.to_load()?).await?;
    let loaded = games.len();
    paging.cut(&mut games);
    api.store().add_logs(&api.store().assignment(path.id).await?, user.as_ref(), &mut games).await?;
    let next = games.last().filter(|_| games.len() < loaded).map(|last| api.next_page("after", last.number));
    Ok(HttpResponse::Ok().json(GameList { games: games.iter().map(GameJson::of).collect(), next }))
}

#[derive(Serialize, ToSchema)]
#[schema(as = Tournament)]
pub struct TournamentJson {
    /// Of its page.
    path: String,
    #[serde(flatten)]
    #[schema(inline)]
    tournament: arena_store::Tournament,
}

impl From<arena_store::Tournament> for TournamentJson {
    fn from(tournament: arena_store::Tournament) -> TournamentJson {
        TournamentJson { path: format!("/tournaments/{}", tournament.id), tournament }
    }
}

#[derive(Serialize, ToSchema)]
pub struct TournamentDetails {
    #[serde(flatten)]
    tournament: TournamentJson,
    #[serde(flatten)]
    standings: Standings,
    /// Other fields name one by its place here, from 0. Before the start, those who would play if it were now.
    entrants: Vec<EntrantJson>,
    /// Each row's wins, draws and losses against each, in the order of the standings. Null above 100 bots.
    #[schema(value_type = Option<Vec<Vec<Vec<u64>>>>)]
    cross_table: Option<Vec<Vec<[u64; 3]>>>,
    faults: Vec<FaultLosses>,
    set_aside: SetAside,
    /// What admits people to a private tournament. Only its organizer gets it. Null where each row of a roster has
    /// its own.
    invite_code: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Entrant)]
struct EntrantJson {
    /// In the table.
    name: String,
    bot: BotJson,
    /// For the organizer, the path by which the tournament file gave it.
    file: Option<String>,
}

impl TournamentDetails {
    pub async fn load(store: &Store, access: Access) -> Result<TournamentDetails> {
        let table = store.scoreboard(access).await?;
        let has_code = access.is_manager() && table.tournament.is_private;
        let cross_table = table.cross_table();
        let entrants = table.entrants.into_iter().map(|one| EntrantJson {
            name: one.name,
            bot: one.bot.into(),
            file: one.file,
        });
        Ok(TournamentDetails {
            cross_table,
            tournament: table.tournament.into(),
            standings: table.standings,
            entrants: entrants.collect(),
            faults: table.faults,
            set_aside: table.set_aside,
            invite_code: if has_code { store.invite_code(access).await? } else { None },
        })
    }
}

pub async fn details(store: &Store, access: Access) -> Result {
    Ok(HttpResponse::Ok().json(TournamentDetails::load(store, access).await?))
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TournamentListQuery {
    status: Option<Status>,
    /// A user's name.
    organizer: Option<String>,
    /// Only those that this `OWNER/NAME` played in, with its games on the ladder.
    bot: Option<String>,
    /// Only the nights of this nightly tournament.
    series: Option<i64>,
    /// Only those with a lower id.
    before: Option<i64>,
}

#[derive(Serialize, ToSchema)]
struct TournamentList {
    tournaments: Vec<TournamentJson>,
    /// The address of the next page, if there is one.
    next: Option<String>,
}

/// List tournaments
#[utoipa::path(get, path = "/api/v1/tournaments", tag = "tournaments", params(TournamentListQuery, Paging), responses(
    (status = 200, description = "Those that the caller may see, latest first.", body = TournamentList),
    (status = 404, description = "There is no such bot."),
    (status = 422, description = "There is no such organizer."),
))]
pub async fn list_tournaments(
    api: ApiRequest,
    Parameters(asked): Parameters<TournamentListQuery>,
    Parameters(paging): Parameters<Paging>,
) -> Result {
    let (store, reader) = (api.store(), api.caller().await?);
    let organizer_id = match &asked.organizer {
        Some(name) => Some(store.user(name).await?.id),
        None => None,
    };
    let versions = match asked.bot.as_deref().map(|bot| bot.split_once('/').unwrap_or(("OWNER", bot))) {
        Some((owner, name)) => Some(store.visible_versions(owner, name, reader.as_ref()).await?),
        None => None,
    };
    let filter = TournamentFilter {
        reader: reader.as_ref(),
        before: asked.before,
        status: asked.status,
        organizer_id,
        series: asked.series,
        entered_by: versions.as_deref(),
    };
    let mut found = store.tournaments(filter, paging.to_load()?).await?;
    let next = paging.cut(&mut found).map(|last| api.next_page("before", last.id));
    Ok(HttpResponse::Ok()
        .json(TournamentList { tournaments: found.into_iter().map(TournamentJson::from).collect(), next }))
}

/// A tournament's progress, standings, and bracket or test
#[utoipa::path(get, path = "/api/v1/tournaments/{id}", tag = "tournaments", params(TournamentPath), responses(
    (status = 200, description = "All as of one moment.", body = TournamentDetails),
))]
pub async fn get_tournament(api: ApiRequest, path: web::Path<TournamentPath>) -> Result {
    details(api.store(), path.access(&api).await?).await
}

#[derive(Serialize, ToSchema)]
struct OpeningList {
    openings: Vec<OpeningResults>,
    /// The address of the next page, if there is one.
    next: Option<String>,
}

/// A tournament's results by opening
#[utoipa::path(
    get, path = "/api/v1/tournaments/{id}/openings", tag = "results", params(TournamentPath, AfterNumber, Paging),
    responses(
        (status = 200, description = "In the order of their first games.", body = OpeningList),
        (status = 403, description = "The openings are secret until the end."),
    ),
)]
pub async fn list_openings(
    api: ApiRequest,
    path: web::Path<TournamentPath>,
    Parameters(place): Parameters<AfterNumber>,
    Parameters(paging): Parameters<Paging>,
) -> Result {
    let access = path.access(&api).await?;
    let mut openings =
        api.store().results_by_opening(access, place.after.unwrap_or(0), paging.to_load()?).await?;
    let next = paging.cut(&mut openings).map(|last| api.next_page("after", last.first_game));
    Ok(HttpResponse::Ok().json(OpeningList { openings, next }))
}
