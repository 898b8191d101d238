use actix_web::body::BodyStream;
use actix_web::{HttpRequest, web};
use arena_store::Refusal;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::entries::Roster;
use super::games::Game;
use super::input::Parameters;
use super::tournaments::TournamentPath;
use crate::error::{Result, WebError};
use crate::export::Format;
use crate::export::games::Games;
use crate::export::standings::{ExportedStandings, roster_csv};
use crate::{Site, download, proxy};

#[derive(Clone, Copy, PartialEq, Eq, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum What {
    Standings,
    Games,
    Roster,
}

#[derive(Deserialize, IntoParams)]
#[serde(deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Choice {
    /// By default the standings, or for PGN the games.
    #[param(inline)]
    what: Option<What>,
    /// By default CSV.
    #[param(inline)]
    format: Option<Format>,
}

#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes the answers")]
enum Exported<'a> {
    Standings(ExportedStandings<'a>),
    Games(ExportedGames<'a>),
    Roster(Roster),
}

#[derive(Serialize, ToSchema)]
struct ExportedGames<'a> {
    games: Vec<Game<'a>>,
}

/// Download the standings, the games or the roster
///
/// The games are those that the table counts, in schedule order and without logs. In PGN, `White` is the player
/// who had the black stones, since BayesElo and Ordo take White to move first.
#[utoipa::path(get, path = "/api/v1/tournaments/{id}/export", tag = "results", params(TournamentPath, Choice), responses(
    (status = 200, description = "The file.", content(
        (String = "text/csv"), (inline(Exported) = "application/json"), (String = "application/x-chess-pgn"),
    )),
    (status = 403, description = "The games are secret until the end, or the roster is not the caller's."),
))]
pub async fn export_tournament(
    site: web::Data<Site>,
    request: HttpRequest,
    path: web::Path<TournamentPath>,
    Parameters(choice): Parameters<Choice>,
) -> Result {
    let format = choice.format.unwrap_or(Format::Csv);
    let what = choice.what.unwrap_or(if format == Format::Pgn { What::Games } else { What::Standings });
    if format == Format::Pgn && what != What::Games {
        let cause = "PGN holds only games; ask for csv or json";
        return Err(WebError::bad_parameter(cause));
    }
    let (store, access) = (&site.store, path.access(&site.store, &request).await?);
    let subject = ["standings", "games", "roster"][what as usize];
    let name = format!("tournament-{}-{subject}.{}", path.id, format.extension());
    let bytes = match what {
        What::Games => {
            let (table, origin) = (store.scoreboard(access).await?, proxy::origin(&request));
            if !table.tournament.shows_games() {
                return Err(Refusal::GamesAreSecret.into());
            }
            let games = Games::new(store.clone(), access, &table.standings, format, origin);
            return Ok(download::attachment(&name, format.media_type(), BodyStream::new(games.stream())));
        }
        What::Standings => {
            let table = store.scoreboard(access).await?;
            let roster = if access.is_manager() { store.roster(access).await? } else { Vec::new() };
            let standings = ExportedStandings::new(&table, &roster);
            if format == Format::Csv { standings.csv() } else { json(&standings)? }
        }
        What::Roster => {
            let roster = Roster::load(&site, &request, access).await?;
            if format == Format::Csv { roster_csv(&roster.roster) } else { json(&roster)? }
        }
    };
    Ok(download::attachment(&name, format.media_type(), bytes))
}

fn json(document: &impl Serialize) -> Result<Vec<u8>> {
    Ok((serde_json::to_string(document).map_err(WebError::internal)? + "\n").into())
}
