//! Following a tournament, or one of its games. No log is ever sent.

use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::{HttpRequest, HttpResponse, web};
use actix_ws::CloseCode;
use arena_store::{Access, Wakeup};

use super::hub::{Feed, Topic};
use super::ration::{Bulletin, Ration};
use super::socket::{self, Conversation};
use crate::assets::Assets;
use crate::error::{Result, WebError};
use crate::language::Language;
use crate::views::frames;
use crate::views::game::GameView;
use crate::views::tournament::{Search, TournamentView, Window};
use crate::{Site, auth};

const POLL: Duration = Duration::from_secs(1);
const RECHECK: Duration = Duration::from_secs(15);
/// A tournament of quick games changes faster than anyone can read.
pub const TOURNAMENT_REST: Duration = Duration::from_millis(400);

pub async fn game(
    site: web::Data<Site>,
    request: HttpRequest,
    body: web::Payload,
    id: web::Path<i64>,
) -> actix_web::Result<HttpResponse> {
    site.store
        .check_game(*id, auth::signed_in_user(&request, &site.store).await?.as_ref())
        .await
        .map_err(WebError::from)?;
    open(&request, body, Feed::of(&site, Watched::Game(*id, Language::of(&request))).await?)
}

pub async fn tournament(
    site: web::Data<Site>,
    request: HttpRequest,
    body: web::Payload,
    id: web::Path<i64>,
    window: web::Query<Window>,
) -> actix_web::Result<HttpResponse> {
    let reader = auth::signed_in_user(&request, &site.store).await?;
    let access = site.store.access(*id, reader.as_ref()).await.map_err(WebError::from)?;
    let feed = Feed::of(&site, Watched::Tournament(access, *window, Language::of(&request))).await?;
    match access.is_personal() {
        true => open(
            &request,
            body,
            Guarded { feed, site, request: request.clone(), access, checked: Instant::now() },
        ),
        false => open(&request, body, feed),
    }
}

pub fn open(
    request: &HttpRequest,
    body: web::Payload,
    feed: impl Source + 'static,
) -> actix_web::Result<HttpResponse> {
    socket::open(request, body, async { Ok(Watcher { feed, sent: None, ration: Ration::default() }) })
}

/// Where a watcher's news comes from.
pub trait Source {
    fn latest(&mut self) -> Arc<Snapshot>;

    async fn changed(&mut self);

    async fn is_still_allowed(&mut self) -> bool {
        true
    }
}

/// For a reader who may lose their right: by a ban, by a demotion, or with their place on a roster.
struct Guarded {
    feed: Feed<Watched>,
    site: web::Data<Site>,
    request: HttpRequest,
    access: Access,
    checked: Instant,
}

impl Source for Guarded {
    fn latest(&mut self) -> Arc<Snapshot> {
        self.feed.latest()
    }

    async fn changed(&mut self) {
        self.feed.changed().await;
    }

    async fn is_still_allowed(&mut self) -> bool {
        if self.checked.elapsed() < RECHECK {
            return true;
        }
        let Ok(reader) = auth::signed_in_user(&self.request, &self.site.store).await else { return false };
        let access = self.site.store.access(self.access.id(), reader.as_ref()).await;
        self.checked = Instant::now();
        access.is_ok_and(|access| access == self.access)
    }
}

impl Source for Feed<Watched> {
    fn latest(&mut self) -> Arc<Snapshot> {
        Feed::latest(self)
    }

    async fn changed(&mut self) {
        Feed::changed(self).await;
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Watched {
    Game(i64, Language),
    Tournament(Access, Window, Language),
}

#[derive(PartialEq)]
pub enum Snapshot {
    Game(GameView),
    Tournament(Bulletin),
}

impl Snapshot {
    pub fn of_tournament(view: TournamentView, assets: &Assets, language: Language) -> Result<Snapshot> {
        let parts = assets.render_parts(language, view.part_names(), &view.values)?;
        Ok(Snapshot::Tournament(Bulletin { head: view.head(), parts }))
    }
}

impl Topic for Watched {
    type State = Snapshot;

    fn wakeup(self) -> Wakeup {
        match self {
            Watched::Game(id, _) => Wakeup::Game(id),
            Watched::Tournament(access, ..) => Wakeup::Tournament(access.id()),
        }
    }

    fn pace(self) -> (Duration, Duration) {
        (if let Watched::Tournament(..) = self { TOURNAMENT_REST } else { Duration::ZERO }, POLL)
    }

    async fn load(self, site: &Site) -> Result<Snapshot> {
        match self {
            Watched::Game(id, language) => {
                Ok(Snapshot::Game(GameView::new(&site.store.game(id).await?, language)))
            }
            Watched::Tournament(access, window, language) => Snapshot::of_tournament(
                TournamentView::load(site, access, window, &Search::default(), language).await?,
                &site.assets,
                language,
            ),
        }
    }
}

struct Watcher<S> {
    feed: S,
    sent: Option<Arc<Snapshot>>,
    ration: Ration,
}

impl<S: Source> Conversation for Watcher<S> {
    fn news(&mut self) -> Option<String> {
        let latest = self.feed.latest();
        let sent = self.sent.replace(latest.clone());
        Some(match (&*latest, sent.as_deref()) {
            (Snapshot::Tournament(bulletin), _) => self.ration.news(bulletin, Instant::now())?,
            (Snapshot::Game(game), sent) => {
                let had = if let Some(Snapshot::Game(sent)) = sent { &sent.frames[..] } else { &[] };
                frames::update(&game.head, had, &game.frames).to_string()
            }
        })
    }

    async fn wait(&mut self) -> std::result::Result<(), CloseCode> {
        if !self.feed.is_still_allowed().await {
            return Err(CloseCode::Policy);
        }
        match self.sent.as_deref() {
            Some(Snapshot::Game(game)) if game.head.is_finished => return Err(CloseCode::Normal),
            Some(Snapshot::Tournament(bulletin)) if bulletin.head.is_finished => {
                return Err(CloseCode::Normal);
            }
            _ => match self.ration.next_due() {
                Some(due) => drop(tokio::time::timeout_at(due.into(), self.feed.changed()).await),
                None => self.feed.changed().await,
            },
        }
        Ok(())
    }
}
