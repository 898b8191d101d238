//! The socket of the lobby, or of a table's page. `static/types.js` describes its messages.

use std::collections::HashSet;
use std::sync::Arc;

use actix_web::{HttpRequest, HttpResponse, web};
use actix_ws::CloseCode;
use arena_store::{Arrival, Message, Role, Room};
use futures_util::future::{FutureExt, select_all};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::commands::Caller;
use super::hub::Feed;
use super::socket::{self, Conversation};
use super::table::{TableState, TableTopic};
use super::topics::{BlockedBy, Section};
use crate::assets::Parts;
use crate::error::Result;
use crate::language::Language;
use crate::presence::{Farewell, Ticket};
use crate::views::calls::Whereabouts;
use crate::views::frames;
use crate::views::table::Viewpoint;
use crate::{Site, auth, guard};

#[derive(Deserialize)]
pub struct Tab {
    /// When the page was made, in milliseconds.
    tab: i64,
}

/// Both sockets' handler. Only a table's address has a `code`.
pub async fn visit(
    site: web::Data<Site>,
    request: HttpRequest,
    body: web::Payload,
    query: web::Query<Tab>,
) -> actix_web::Result<HttpResponse> {
    guard::refuse_other_sites(&request)?;
    let caller = identify(site, &request, query.tab).await?;
    let (secret, address) = (auth::session_secret(&request), request.peer_addr());
    let begin = async move {
        let admitting = async {
            let signed_in = caller.user.as_ref().map(|user| user.id).zip(secret);
            let Caller { table_id, tab, .. } = caller;
            Visit::begin(caller, &Arrival { id: Arrival::new_id()?, signed_in, table_id, tab, address }).await
        };
        admitting.await.map_err(|_| Farewell::ComeBack)?.ok_or(Farewell::Full.into())
    };
    socket::open(&request, body, begin)
}

async fn identify(site: web::Data<Site>, request: &HttpRequest, tab: i64) -> Result<Caller> {
    let table_id = match request.match_info().get("code") {
        Some(code) => Some(site.store.table_id(code).await?),
        None => None,
    };
    let user = auth::signed_in_user(request, &site.store).await?;
    let address = request.peer_addr().map(|peer| peer.ip());
    Ok(Caller { site, user, address, language: Language::of(request), table_id, tab })
}

impl From<Farewell> for CloseCode {
    fn from(farewell: Farewell) -> CloseCode {
        CloseCode::from(farewell as u16)
    }
}

struct Visit {
    caller: Caller,
    ticket: Ticket,
    table: Option<Feed<TableTopic>>,
    sections: Vec<Feed<(Section, Language)>>,
    rooms: Vec<Feed<Room>>,
    blocked: Option<Feed<BlockedBy>>,
    /// `None` before the first message.
    sent: Option<Sent>,
}

/// What the page has.
#[derive(Default)]
struct Sent {
    parts: Parts,
    table: Option<Arc<TableState>>,
    cues: Value,
    chat: Option<Vec<i64>>,
}

impl Visit {
    /// `None` if the site is full.
    async fn begin(caller: Caller, arrival: &Arrival) -> Result<Option<Visit>> {
        let Caller { site, language, table_id, .. } = &caller;
        let (user_id, language) = (caller.user.as_ref().map(|user| user.id), *language);
        let own_table = match table_id.zip(user_id) {
            Some((id, user_id)) => site.store.has_seat(id, user_id).await?.then_some(id),
            None => None,
        };
        // A crowd must cost nobody their game, nor keep out those who can raise the limit.
        let is_exempt =
            own_table.is_some() || caller.user.as_ref().is_some_and(|user| user.role == Role::Admin);
        let limit = if is_exempt { None } else { Some(site.store.settings().await?.connection_limit) };
        let Some(ticket) = site.presence.admit(arrival, limit).await? else { return Ok(None) };
        if let Some(id) = own_table {
            site.store.tend_table(id).await?;
        }

        let whereabouts = table_id.map_or(Whereabouts::Lobby, Whereabouts::Table);
        let (mut table, mut sections, mut rooms, mut blocked) = (None, Vec::new(), Vec::new(), None);
        let place = table_id.map_or(Section::Lobby, Section::Audience);
        let own = user_id.map(|user_id| Section::Calls(user_id, whereabouts));
        for section in [Section::Notices, place].into_iter().chain(own) {
            sections.push(Feed::of(site, (section, language)).await?);
        }
        for room in [caller.room()].into_iter().chain(user_id.map(Room::Person)) {
            rooms.push(Feed::of(site, room).await?);
        }
        if let Some(user_id) = user_id {
            blocked = Some(Feed::of(site, BlockedBy(user_id)).await?);
        }
        if let &Some(id) = table_id {
            table = Some(Feed::of(site, TableTopic { id, language }).await?);
        }
        Ok(Some(Visit { caller, ticket, table, sections, rooms, blocked, sent: None }))
    }

    /// The ids of all the lines to show, and the lines that the page lacks.
    fn chat_news(&mut self, table: Option<&TableState>, sent: &mut Option<Vec<i64>>) -> Option<Value> {
        let blocked = self.blocked.as_mut().map(Feed::latest).unwrap_or_default();
        let user_id = self.caller.user.as_ref().map(|user| user.id);
        let only = table.zip(user_id).and_then(|(state, user_id)| state.stored.table.heard_by(user_id));
        let is_shown = |line: &&Message| match line.recipient {
            _ if blocked.contains(&line.author_id) => false,
            // Old private messages would bury a table's own talk.
            Some(_) => table.is_none() || line.created_at.timestamp_millis() >= self.caller.tab,
            None => only.as_ref().is_none_or(|players| players.contains(&line.author_id)),
        };
        let rooms: Vec<_> = self.rooms.iter_mut().map(Feed::latest).collect();
        let mut lines: Vec<_> = rooms.iter().flat_map(|room| room.iter()).filter(is_shown).collect();
        lines.sort_by_key(|line| line.id);
        let ids: Vec<_> = lines.iter().map(|line| line.id).collect();
        if sent.as_ref() == Some(&ids) {
            return None;
        }
        let had: HashSet<_> = sent.replace(ids).into_iter().flatten().collect();
        lines.retain(|line| !had.contains(&line.id));
        Some(json!({"ids": sent, "lines": lines}))
    }
}

impl Conversation for Visit {
    fn news(&mut self) -> Option<String> {
        let (user_id, mut news) = (self.caller.user.as_ref().map(|user| user.id), Map::new());
        let mut sent = self.sent.take().unwrap_or_else(|| {
            news.insert("user".into(), json!(user_id));
            Sent::default()
        });
        let sections: Vec<_> = self.sections.iter_mut().map(Feed::latest).collect();
        let mut parts: Vec<_> = sections.iter().flat_map(|parts| parts.iter()).collect();

        let table = self.table.as_mut().map(Feed::latest);
        if let Some(state) = &table {
            let viewpoint = Viewpoint::of(&state.stored.table, user_id, self.caller.tab);
            let (own_parts, cues) = state.seen_from(viewpoint, &self.caller.site);
            parts.extend(own_parts);
            let (cues, before) = (json!(cues), sent.table.replace(state.clone()));
            let had = before.as_ref().map(|before| &before.position);
            if had != Some(&state.position) || cues != sent.cues {
                let had = had.map_or(&[][..], |had| &had.frames);
                news.insert(
                    "position".into(),
                    frames::update(&state.position.head, had, &state.position.frames),
                );
                news.insert("cues".into(), cues.clone());
                sent.cues = cues;
            }
        }
        for (&name, html) in parts {
            if sent.parts.insert(name, html.clone()).as_ref() != Some(html) {
                news.entry("parts").or_insert_with(|| json!({}))[name] = html.as_ref().into();
            }
        }
        news.extend(self.chat_news(table.as_deref(), &mut sent.chat).map(|chat| ("chat".into(), chat)));
        self.sent = Some(sent);
        (!news.is_empty()).then(|| Value::Object(news).to_string())
    }

    async fn wait(&mut self) -> std::result::Result<(), CloseCode> {
        let changes = (self.sections.iter_mut().map(|feed| feed.changed().boxed_local()))
            .chain(self.rooms.iter_mut().map(|feed| feed.changed().boxed_local()))
            .chain(self.table.iter_mut().map(|feed| feed.changed().boxed_local()))
            .chain(self.blocked.iter_mut().map(|feed| feed.changed().boxed_local()));
        tokio::select! {
            farewell = self.ticket.revoked() => Err(farewell.into()),
            _ = select_all(changes) => Ok(()),
        }
    }

    async fn hear(&mut self, text: &str) -> Option<String> {
        let table = self.sent.as_ref().and_then(|sent| sent.table.clone());
        Some(self.caller.answer(text, table.as_ref().map(|state| &state.stored.table)).await.to_string())
    }
}
