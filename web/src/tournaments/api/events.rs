//! A tournament as server-sent events. All who follow it share one reading of its state. Each takes the games
//! from the database at their own speed, so a slow reader delays nobody and has nothing kept for it.

use std::sync::Arc;
use std::time::Duration;

use actix_web::http::header::ContentEncoding;
use actix_web::web::{self, Bytes};
use actix_web::{HttpRequest, HttpResponse};
use arena_store::{Access, CompletedGames, Status, Store, Wakeup};
use futures_util::stream;
use serde::{Deserialize, Serialize};
use tokio::time::{Instant, timeout_at};
use utoipa::{IntoParams, ToSchema};

use super::access::TournamentPath;
use super::details::TournamentJson;
use crate::records::api::GameJson;
use crate::shared::api::{ApiRequest, Parameters};
use crate::shared::error::{Result, WebError};
use crate::shared::live::hub::{Feed, StateSource, Topic};

/// It keeps proxies from hanging up. The reader's right is checked again as often.
const HEARTBEAT: Duration = Duration::from_secs(15);
const GAMES_AT_ONCE: i32 = 200;

#[derive(Serialize, ToSchema)]
pub struct Progress {
    played: i32,
    game_count: i32,
    round: i32,
    seconds_left: Option<u64>,
}

#[derive(Serialize, ToSchema)]
pub struct End {
    status: Status,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct EventsTopic(Access);

/// The texts are whole events.
#[derive(PartialEq)]
struct EventsState {
    status: Status,
    /// Nothing is completed while the games are secret.
    completed: CompletedGames,
    tournament: String,
    progress: String,
    standings: String,
}

impl Topic for EventsTopic {
    type State = EventsState;

    const REST: Duration = Duration::from_millis(400);
    const POLL: Duration = Duration::from_secs(2);

    fn wakeup(self) -> Wakeup {
        Wakeup::Tournament(self.0.id())
    }

    async fn load(self, store: &Store) -> Result<EventsState> {
        let table = store.scoreboard(self.0).await?;
        let arena_store::Tournament { status, played, game_count, round, seconds_left, .. } =
            table.tournament;
        Ok(EventsState {
            status,
            // Read after the status, so that it covers all the games of one that is over.
            completed: if table.tournament.shows_games() {
                store.completed_games(self.0).await?
            } else {
                CompletedGames::default()
            },
            tournament: event("status", &TournamentJson::from(table.tournament))?,
            progress: event("progress", &Progress { played, game_count, round, seconds_left })?,
            standings: event("standings", &table.standings)?,
        })
    }
}

fn event(name: &str, data: &impl Serialize) -> Result<String> {
    Ok(format!("event: {name}\ndata: {}\n\n", serde_json::to_string(data).map_err(WebError::internal)?))
}

struct EventStream {
    api: ApiRequest,
    access: Access,
    feed: Feed<EventsState>,
    sent: Option<Arc<EventsState>>,
    /// The number of the last game that it has, or needs not have.
    after: i32,
    /// The highest id of the games that it was sent.
    latest_id: Option<i64>,
    /// Those whose games it has.
    reinstatements: i32,
    next_heartbeat: Instant,
    has_ended: bool,
}

impl EventStream {
    /// Waits until there is something to send.
    async fn next(&mut self) -> Result<Option<Bytes>> {
        while !self.has_ended {
            if Instant::now() >= self.next_heartbeat {
                self.next_heartbeat = Instant::now() + HEARTBEAT;
                let right = TournamentPath { id: self.access.id() }.access(&self.api).await;
                return Ok(right.is_ok_and(|access| access == self.access).then_some(":\n\n".into()));
            }
            let state = self.feed.latest();
            let events = self.next_update(&state).await?;
            if !events.is_empty() {
                return Ok(Some(events.into()));
            }
            if self.after >= state.completed.through {
                // Either way, the loop looks again.
                let _ = timeout_at(self.next_heartbeat, self.feed.changed()).await;
            }
        }
        Ok(None)
    }

    async fn next_update(&mut self, state: &Arc<EventsState>) -> Result<String> {
        let (sent, mut events) = (self.sent.replace(state.clone()), String::new());
        if sent.as_ref().is_none_or(|sent| sent.status != state.status) {
            events += &state.tournament;
        }
        let is_over = matches!(state.status, Status::Finished | Status::Cancelled);
        let may_lack_some = self.reinstatements < state.completed.reinstatements && self.after < i32::MAX;
        let requeued = match may_lack_some && (is_over || state.completed.through >= self.after) {
            true => self.requeued_games(state.completed).await?,
            false => String::new(),
        };
        let has_all_so_far = requeued.is_empty();
        events += &if has_all_so_far { self.games_through(state.completed.through).await? } else { requeued };
        if sent.as_ref().is_none_or(|sent| sent.progress != state.progress) {
            events += &state.progress;
        }
        if sent.is_none_or(|sent| sent.standings != state.standings) {
            events += &state.standings;
        }
        self.has_ended = is_over && has_all_so_far && self.after >= state.completed.through;
        if self.has_ended {
            events += &event("end", &End { status: state.status })?;
        }
        Ok(events)
    }

    /// The next few of those behind it. They have no ids, which would take a reader who reconnects back.
    async fn requeued_games(&mut self, completed: CompletedGames) -> Result<String> {
        let store = self.api.store();
        let games =
            store.requeued_games(self.access, self.after, self.latest_id, GAMES_AT_ONCE.into()).await?;
        match games.last() {
            Some(last) => self.latest_id = Some(last.id),
            None => self.reinstatements = completed.reinstatements,
        }
        games.iter().map(|game| event("game", &GameJson::of(game))).collect()
    }

    /// The next few of them.
    async fn games_through(&mut self, completed: i32) -> Result<String> {
        if self.after >= completed {
            return Ok(String::new());
        }
        let limit = GAMES_AT_ONCE.min(completed - self.after);
        let games = self.api.store().tournament_games(self.access, self.after, limit.into()).await?;
        self.after = games.last().map_or(completed, |last| completed.min(last.number as i32));
        let due = games.iter().filter(|game| game.number as i32 <= completed);
        self.latest_id = self.latest_id.max(due.clone().map(|game| game.id).max());
        due.map(|game| Ok(format!("id: {}\n{}", game.number, event("game", &GameJson::of(game))?))).collect()
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct EventsQuery {
    /// Begin after the game of this number.
    after: Option<u32>,
    /// False leaves the games out.
    games: Option<bool>,
}

/// Follow a tournament, as server-sent events
///
/// Each event's data is one line of JSON. `status` is a `Tournament`, `progress` a `Progress`, and `standings`
/// the `Standings`: each comes at once, and again when it has changed. A slow reader skips to the latest.
///
/// `game` is a `Game`, without logs. Games come in schedule order, each once, with their numbers as the events'
/// ids. Secret ones come at the end. Those that a reinstated entrant makes up behind the stream come late, without
/// ids, and may come again after a reconnection.
///
/// `end` is an `End`, and the last, once the tournament is finished or cancelled. If the stream breaks off
/// without it, ask again with `Last-Event-ID`.
#[utoipa::path(
    get, path = "/api/v1/tournaments/{id}/events", tag = "tournaments",
    params(TournamentPath, EventsQuery, ("Last-Event-ID" = Option<u32>, Header, description = "Takes the place of `after`.")),
    responses((status = 200, description = "The events.", body = String, content_type = "text/event-stream")),
)]
pub async fn follow_tournament(
    api: ApiRequest,
    path: web::Path<TournamentPath>,
    Parameters(query): Parameters<EventsQuery>,
) -> Result {
    let access = path.access(&api).await?;
    let after = match query.games {
        Some(false) => u32::MAX,
        _ => last_event_id(&api.request)?.or(query.after).unwrap_or(0),
    };
    let (after, feed) =
        (after.try_into().unwrap_or(i32::MAX), api.site.hub.subscribe(EventsTopic(access)).await?);
    let next_heartbeat = Instant::now() + HEARTBEAT;
    let reader = EventStream {
        api,
        access,
        feed,
        sent: None,
        after,
        latest_id: None,
        reinstatements: 0,
        next_heartbeat,
        has_ended: false,
    };
    let events = stream::try_unfold(reader, async |mut reader| {
        Result::Ok(reader.next().await?.map(|bytes| (bytes, reader)))
    });
    Ok(HttpResponse::Ok()
        .content_type("text/event-stream")
        // Compression, and nginx by default, would hold events back.
        .insert_header(ContentEncoding::Identity)
        .insert_header(("x-accel-buffering", "no"))
        .streaming(events))
}

fn last_event_id(request: &HttpRequest) -> Result<Option<u32>> {
    let given = request.headers().get("last-event-id").filter(|value| !value.is_empty());
    let unreadable = || WebError::bad_parameter("`Last-Event-ID` is a game's number");
    given
        .map(|value| value.to_str().ok().and_then(|text| text.parse().ok()).ok_or_else(unreadable))
        .transpose()
}
