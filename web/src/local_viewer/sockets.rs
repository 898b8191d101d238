use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::web::{Data, Path, Payload, Query};
use actix_web::{HttpRequest, HttpResponse};

use super::viewer::LocalViewer;
use crate::records::replay::game_view::GameView;
use crate::records::replay::live as game_socket;
use crate::shared::error::Result;
use crate::shared::language::Language;
use crate::shared::live::hub::StateSource;
use crate::tournaments::overview::live as tournament_socket;
use crate::tournaments::overview::query::{EntrantSearch, OverviewQuery};

const GAME_POLL: Duration = Duration::from_millis(50);
/// A look holds up the games, so the rest after it is at least so many times as long.
const REST_PER_LOOK: u32 = 9;

pub async fn game(
    viewer: Data<LocalViewer>,
    request: HttpRequest,
    body: Payload,
    number: Path<u32>,
) -> actix_web::Result<HttpResponse> {
    let language = Language::of(&request);
    let look = move || Ok(GameView::new(&viewer.find(*number)?, language));
    game_socket::open(&request, body, Polled::new(look, GAME_POLL)?)
}

pub async fn overview(
    viewer: Data<LocalViewer>,
    request: HttpRequest,
    body: Payload,
    query: Query<OverviewQuery>,
) -> actix_web::Result<HttpResponse> {
    let language = Language::of(&request);
    let look = move || viewer.overview(*query, &EntrantSearch::default(), language).snapshot();
    tournament_socket::open(&request, body, Polled::new(look, tournament_socket::REST)?, None)
}

/// There is one reader or so, and no database to wake it.
struct Polled<S, L> {
    look: L,
    rest: Duration,
    next_at: Instant,
    latest: Arc<S>,
}

impl<S: PartialEq, L: Fn() -> Result<S>> Polled<S, L> {
    fn new(look: L, rest: Duration) -> Result<Polled<S, L>> {
        Ok(Polled { latest: Arc::new(look()?), look, rest, next_at: Instant::now() + rest })
    }
}

impl<S: PartialEq, L: Fn() -> Result<S>> StateSource<S> for Polled<S, L> {
    fn latest(&mut self) -> Arc<S> {
        self.latest.clone()
    }

    async fn changed(&mut self) {
        loop {
            tokio::time::sleep_until(self.next_at.into()).await;
            let began = Instant::now();
            let seen = (self.look)();
            self.next_at = Instant::now() + self.rest.max(began.elapsed() * REST_PER_LOOK);
            if let Some(state) = seen.ok().filter(|state| *state != *self.latest) {
                self.latest = Arc::new(state);
                return;
            }
        }
    }
}
