//! Following a tournament's page.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use actix_web::{HttpRequest, HttpResponse, web};
use actix_ws::CloseCode;
use arena_store::{Access, Store, Wakeup};
use serde_json::json;

use super::query::{EntrantSearch, OverviewQuery};
use super::view::{OverviewHead, TournamentSnapshot, TournamentView};
use crate::shared::error::{Result, WebError};
use crate::shared::http::auth;
use crate::shared::language::Language;
use crate::shared::live::hub::{StateSource, Topic};
use crate::shared::live::socket::{self, SocketHandler};
use crate::shared::site::Site;
use crate::shared::templates::Fragments;

const RECHECK: Duration = Duration::from_secs(15);
/// A tournament of quick games changes faster than anyone can read.
pub const REST: Duration = Duration::from_millis(400);
/// For each fragment.
const BYTES_PER_SECOND: f64 = 20_000.0;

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
        match self.throttle.next_due {
            Some(due) => drop(tokio::time::timeout_at(due.into(), self.source.changed()).await),
            None => self.source.changed().await,
        }
        Ok(())
    }
}

/// What one socket is told of a tournament: only the fragments that changed, and a large fragment less often.
#[derive(Default)]
struct UpdateThrottle {
    head: Option<OverviewHead>,
    /// Each fragment as the page has it, and when it may be sent again.
    sent: HashMap<&'static str, (Arc<str>, Instant)>,
    /// When a fragment that was held back may go.
    next_due: Option<Instant>,
}

impl UpdateThrottle {
    /// The last snapshot holds nothing back.
    fn next_update(
        &mut self,
        TournamentSnapshot { head, fragments }: &TournamentSnapshot,
        now: Instant,
    ) -> Option<String> {
        let (mut changed, mut held) = (Fragments::new(), Vec::new());
        for (&name, html) in fragments {
            match self.sent.get(name) {
                Some((had, _)) if had == html => {}
                Some(&(_, due)) if now < due && !head.is_finished => held.push(due),
                _ => {
                    let rest = Duration::from_secs_f64(html.len() as f64 / BYTES_PER_SECOND);
                    self.sent.insert(name, (html.clone(), now + rest));
                    changed.insert(name, html.clone());
                }
            }
        }
        self.next_due = held.into_iter().min();
        let is_new = self.head.replace(head.clone()).as_ref() != Some(head) || !changed.is_empty();
        is_new.then(|| {
            let mut message = json!(head);
            message["parts"] = json!(changed);
            message.to_string()
        })
    }
}

#[test]
fn a_large_fragment_waits_its_turn_unless_it_is_the_last() {
    let (mut throttle, start) = (UpdateThrottle::default(), Instant::now());
    let mut sent = |digit: &str, seconds, is_finished| {
        let fragments = [("large", digit.repeat(100_000).into()), ("small", digit.into())].into();
        let snapshot =
            TournamentSnapshot { head: OverviewHead { is_finished, ..OverviewHead::default() }, fragments };
        let update = throttle.next_update(&snapshot, start + Duration::from_secs(seconds))?;
        let message: serde_json::Value = serde_json::from_str(&update).unwrap();
        Some(message["parts"].as_object()?.keys().cloned().collect::<Vec<_>>().join(" "))
    };
    assert_eq!(sent("1", 0, false).unwrap(), "large small");
    assert_eq!(sent("1", 1, false), None);
    assert_eq!(sent("2", 2, false).unwrap(), "small");
    assert_eq!(sent("2", 5, false).unwrap(), "large");
    assert_eq!(sent("3", 6, true).unwrap(), "large small");
}
