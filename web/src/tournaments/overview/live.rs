//! Following a tournament's page.

use std::time::{Duration, Instant};

use actix_web::{HttpRequest, HttpResponse, web};
use actix_ws::CloseCode;
use arena_store::{Access, Store, Wakeup};

use super::query::{EntrantSearch, OverviewQuery};
use super::throttle::UpdateThrottle;
use super::view::{TournamentSnapshot, TournamentView};
use crate::shared::error::{Result, WebError};
use crate::shared::http::auth;
use crate::shared::language::Language;
use crate::shared::live::hub::{StateSource, Topic};
use crate::shared::live::socket::{self, SocketHandler};
use crate::shared::site::Site;

const RECHECK: Duration = Duration::from_secs(15);
/// A tournament of quick games changes faster than anyone can read.
pub const REST: Duration = Duration::from_millis(400);

pub async fn watch(
    site: web::Data<Site>,
    request: HttpRequest,
    body: web::Payload,
    id: web::Path<i64>,
    query: web::Query<OverviewQuery>,
) -> actix_web::Result<HttpResponse> {
    let reader = auth::signed_in_user(&request, &site.store).await?;
    let access = site.store.access(*id, reader.as_ref()).await.map_err(WebError::from)?;
    let topic = TournamentTopic { access, query: *query, language: Language::of(&request) };
    let feed = site.hub.subscribe(topic).await?;
    let check = AccessCheck { site, request: request.clone(), access, checked_at: Instant::now() };
    open(&request, body, feed, access.is_personal().then_some(check))
}

pub fn open(
    request: &HttpRequest,
    body: web::Payload,
    source: impl StateSource<TournamentSnapshot> + 'static,
    check: Option<AccessCheck>,
) -> actix_web::Result<HttpResponse> {
    let handler = TournamentSocket { source, check, throttle: UpdateThrottle::default(), is_finished: false };
    socket::open(request, body, async { Ok(handler) })
}

/// For a reader who may lose their right: by a ban, by a demotion, or with their place on a roster.
pub struct AccessCheck {
    site: web::Data<Site>,
    request: HttpRequest,
    access: Access,
    checked_at: Instant,
}

impl AccessCheck {
    async fn passes(&mut self) -> bool {
        if self.checked_at.elapsed() < RECHECK {
            return true;
        }
        let Ok(reader) = auth::signed_in_user(&self.request, &self.site.store).await else { return false };
        let access = self.site.store.access(self.access.id(), reader.as_ref()).await;
        self.checked_at = Instant::now();
        access.is_ok_and(|access| access == self.access)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct TournamentTopic {
    access: Access,
    query: OverviewQuery,
    language: Language,
}

impl Topic for TournamentTopic {
    type State = TournamentSnapshot;

    const REST: Duration = REST;
    const POLL: Duration = Duration::from_secs(1);

    fn wakeup(self) -> Wakeup {
        Wakeup::Tournament(self.access.id())
    }

    async fn load(self, store: &Store) -> Result<TournamentSnapshot> {
        let TournamentTopic { access, query, language } = self;
        TournamentView::load(store, access, query, &EntrantSearch::default(), language).await?.snapshot()
    }
}

struct TournamentSocket<S> {
    source: S,
    check: Option<AccessCheck>,
    throttle: UpdateThrottle,
    is_finished: bool,
}

impl<S: StateSource<TournamentSnapshot>> SocketHandler for TournamentSocket<S> {
    fn next_update(&mut self) -> Option<String> {
        let snapshot = self.source.latest();
        self.is_finished = snapshot.head.is_finished;
        self.throttle.next_update(&snapshot, Instant::now())
    }

    async fn wait(&mut self) -> std::result::Result<(), CloseCode> {
        if let Some(check) = &mut self.check
            && !check.passes().await
        {
            return Err(CloseCode::Policy);
        }
        if self.is_finished {
            return Err(CloseCode::Normal);
        }
        match self.throttle.next_due() {
            Some(due) => drop(tokio::time::timeout_at(due.into(), self.source.changed()).await),
            None => self.source.changed().await,
        }
        Ok(())
    }
}
