//! Reading tournaments.

use actix_web::{HttpRequest, HttpResponse, web};
use arena_store::{Access, SetAside, Status, Store, TournamentFilter};
use arena_tournaments::{Faults, OpeningResults, Standings};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::bots::Bot;
use super::games::AfterNumber;
use super::input::Parameters;
use super::paging::{self, Paging};
use super::shapes;
use crate::error::Result;
use crate::{Site, auth};

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Path)]
pub struct TournamentPath {
    pub id: i64,
}

impl TournamentPath {
    /// For the caller, who may be a visitor.
    pub async fn access(&self, store: &Store, request: &HttpRequest) -> Result<Access> {
        Ok(store.access(self.id, auth::caller(request, store).await?.as_ref()).await?)
    }
}

#[derive(Serialize, ToSchema)]
pub struct Tournament {
    /// Of its page.
    path: String,
    #[serde(flatten)]
    #[schema(value_type = shapes::Tournament, inline)]
    tournament: arena_store::Tournament,
}

impl From<arena_store::Tournament> for Tournament {
    fn from(tournament: arena_store::Tournament) -> Tournament {
        Tournament { path: format!("/tournaments/{}", tournament.id), tournament }
    }
}

#[derive(Serialize, ToSchema)]
pub struct TournamentDetails {
    #[serde(flatten)]
    tournament: Tournament,
    #[serde(flatten)]
    standings: Standings,
    /// Other fields name one by its place here, from 0. Before the start, those who would play if it were now.
    entrants: Vec<Entrant>,
    /// Each row's wins, draws and losses against each, in the order of the standings. Null above 100 bots.
    #[schema(value_type = Option<Vec<Vec<Vec<u64>>>>)]
    cross_table: Option<Vec<Vec<[u64; 3]>>>,
    #[schema(value_type = Vec<shapes::Faults>)]
    faults: Vec<Faults>,
    set_aside: SetAside,
    /// What admits people to a private tournament. Only its organizer gets it. Null where each row of a roster has
    /// its own.
    invite_code: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Entrant {
    /// In the table.
    name: String,
    bot: Bot,
    /// For the organizer, the path by which the tournament file gave it.
    file: Option<String>,
}

impl TournamentDetails {
    pub async fn load(store: &Store, access: Access) -> Result<TournamentDetails> {
        let table = store.scoreboard(access).await?;
        let has_code = access.is_manager() && table.tournament.is_private;
        Ok(TournamentDetails {
            cross_table: table.cross_table(),
            tournament: table.tournament.into(),
            standings: table.standings,
            entrants: table
                .entrants
                .into_iter()
                .map(|one| Entrant { name: one.name, bot: one.bot.into(), file: one.file })
                .collect(),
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
pub struct Filter {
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
    tournaments: Vec<Tournament>,
    /// The address of the next page, if there is one.
    next: Option<String>,
}

/// List tournaments
#[utoipa::path(get, path = "/api/v1/tournaments", tag = "tournaments", params(Filter, Paging), responses(
    (status = 200, description = "Those that the caller may see, latest first.", body = TournamentList),
    (status = 404, description = "There is no such bot."),
    (status = 422, description = "There is no such organizer."),
))]
pub async fn list_tournaments(
    site: web::Data<Site>,
    request: HttpRequest,
    Parameters(asked): Parameters<Filter>,
    Parameters(paging): Parameters<Paging>,
) -> Result {
    let (store, Filter { status, series, before, .. }) = (&site.store, &asked);
    let reader = auth::caller(&request, store).await?;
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
        before: *before,
        status: *status,
        organizer_id,
        series: *series,
        entered_by: versions.as_deref(),
    };
    let mut found = store.tournaments(filter, paging.to_load()?).await?;
    let next = paging.cut(&mut found).map(|last| paging::next(&request, "before", last.id));
    Ok(HttpResponse::Ok()
        .json(TournamentList { tournaments: found.into_iter().map(Tournament::from).collect(), next }))
}

/// A tournament's progress, standings, and bracket or test
#[utoipa::path(get, path = "/api/v1/tournaments/{id}", tag = "tournaments", params(TournamentPath), responses(
    (status = 200, description = "All as of one moment.", body = TournamentDetails),
))]
pub async fn get_tournament(
    site: web::Data<Site>,
    request: HttpRequest,
    path: web::Path<TournamentPath>,
) -> Result {
    details(&site.store, path.access(&site.store, &request).await?).await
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
    site: web::Data<Site>,
    request: HttpRequest,
    path: web::Path<TournamentPath>,
    Parameters(place): Parameters<AfterNumber>,
    Parameters(paging): Parameters<Paging>,
) -> Result {
    let access = path.access(&site.store, &request).await?;
    let mut openings =
        site.store.results_by_opening(access, place.after.unwrap_or(0), paging.to_load()?).await?;
    let next = paging.cut(&mut openings).map(|last| paging::next(&request, "after", last.first_game));
    Ok(HttpResponse::Ok().json(OpeningList { openings, next }))
}
