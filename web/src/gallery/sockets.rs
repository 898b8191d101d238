use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::web::{Data, Path, Payload, Query};
use actix_web::{HttpRequest, HttpResponse};

use super::Gallery;
use crate::error::Result;
use crate::language::Language;
use crate::live::watching::{self, Snapshot, Source};
use crate::views::game::GameView;
use crate::views::tournament::{Search, Window};

const GAME_POLL: Duration = Duration::from_millis(50);
/// A look holds up the games, so the rest after it is at least so many times as long.
const REST_PER_LOOK: u32 = 9;

pub async fn game(
    gallery: Data<Gallery>,
    request: HttpRequest,
    body: Payload,
    number: Path<u32>,
) -> actix_web::Result<HttpResponse> {
    let language = Language::of(&request);
    let look = move || Ok(Snapshot::Game(GameView::new(&gallery.find(*number)?, language)));
    watching::open(&request, body, Polled::new(look, GAME_POLL)?)
}

pub async fn overview(
    gallery: Data<Gallery>,
    request: HttpRequest,
    body: Payload,
    window: Query<Window>,
) -> actix_web::Result<HttpResponse> {
    let language = Language::of(&request);
    let look = move || {
        Snapshot::of_tournament(
            gallery.overview(*window, &Search::default(), language),
            &gallery.assets,
            language,
        )
    };
    watching::open(&request, body, Polled::new(look, watching::TOURNAMENT_REST)?)
}

/// There is one reader or so, and no database to wake it.
struct Polled<L> {
    look: L,
    rest: Duration,
    next_at: Instant,
    latest: Arc<Snapshot>,
}

impl<L: Fn() -> Result<Snapshot>> Polled<L> {
    fn new(look: L, rest: Duration) -> Result<Polled<L>> {
        Ok(Polled { latest: Arc::new(look()?), look, rest, next_at: Instant::now() + rest })
    }
}

impl<L: Fn() -> Result<Snapshot>> Source for Polled<L> {
    fn latest(&mut self) -> Arc<Snapshot> {
        self.latest.clone()
    }

    async fn changed(&mut self) {
        loop {
            tokio::time::sleep_until(self.next_at.into()).await;
            let began = Instant::now();
            let seen = (self.look)();
            self.next_at = Instant::now() + self.rest.max(began.elapsed() * REST_PER_LOOK);
            if let Some(snapshot) = seen.ok().filter(|snapshot| *snapshot != *self.latest) {
                self.latest = Arc::new(snapshot);
                return;
            }
        }
    }
}
