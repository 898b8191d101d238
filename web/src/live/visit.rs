//! The socket of a page that a person has open. `static/types.js` describes its messages.

use actix_web::http::StatusCode;
use actix_web::{HttpRequest, HttpResponse, web};
use actix_ws::CloseCode;
use arena_store::{Arrival, Role};
use futures_util::stream::{self, LocalBoxStream, SelectAll};
use futures_util::{FutureExt, StreamExt};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::chat::Chat;
use super::commands::{Caller, Place};
use super::hub::Feed;
use super::socket::{self, Conversation};
use super::table::{Sight, TableTopic, Update};
use super::topics::Section;
use crate::assets::Parts;
use crate::error::{Result, WebError};
use crate::language::Language;
use crate::presence::{Farewell, Ticket};
use crate::views::calls::Whereabouts;
use crate::views::table::Viewpoint;
use crate::{Site, auth, guard, proxy};

#[derive(Deserialize)]
pub struct Tab {
    /// When the page was made, in milliseconds.
    tab: i64,
}

/// For the lobby, a table, the inbox, and any other page, which hears only of challenges, announcements and unread
/// messages.
pub async fn visit(
    site: web::Data<Site>,
    request: HttpRequest,
    body: web::Payload,
    query: web::Query<Tab>,
) -> actix_web::Result<HttpResponse> {
    guard::refuse_other_sites(&request)?;
    // A script cannot see why a handshake failed, but it can see a close code.
    let begin = Visit::begin(site, request.clone(), query.tab).map(|begun| match begun {
        Ok(visit) => visit.ok_or(Farewell::Full.into()),
        Err(error) if error.status == StatusCode::NOT_FOUND => Err(Farewell::Gone.into()),
        Err(_) => Err(Farewell::ComeBack.into()),
    });
    socket::open(&request, body, begin)
}

impl From<Farewell> for CloseCode {
    fn from(farewell: Farewell) -> CloseCode {
        CloseCode::from(farewell as u16)
    }
}

struct Visit {
    caller: Caller,
    changes: SelectAll<LocalBoxStream<'static, Change>>,
    /// The latest of `changes`.
    change: Change,
    table: Option<Feed<TableTopic>>,
    sections: Vec<Feed<(Section, Language)>>,
    chat: Option<Chat>,
    /// `None` before the first message.
    sent: Option<Sent>,
}

#[derive(Clone, Copy, PartialEq)]
enum Change {
    Table,
    SectionOrChat,
    Revoked(Farewell),
}

/// What the page has.
#[derive(Default)]
struct Sent {
    sections: Parts,
    table: Option<Sight>,
}

impl Visit {
    /// `None` if the site is full.
    async fn begin(site: web::Data<Site>, request: HttpRequest, tab: i64) -> Result<Option<Visit>> {
        let place = place(&site, &request).await?;
        let (user, language) = (auth::signed_in_user(&request, &site.store).await?, Language::of(&request));
        let caller = Caller { site, user, address: proxy::address(&request), language, place, tab };
        let table_id = caller.table_id();
        let own_table = match table_id.zip(caller.user_id()) {
            Some((id, user_id)) => caller.site.store.has_seat(id, user_id).await?.then_some(id),
            None => None,
        };
        let Some(mut ticket) = admit(&caller, own_table, &request).await? else { return Ok(None) };

        let (site, mut table, mut sections) = (&caller.site, None, Vec::new());
        for section in sections_of(&caller) {
            sections.push(Feed::of(site, (section, language)).await?);
        }
        let chat = match caller.room() {
            Some(room) => Some(Chat::open(&caller, room).await?),
            None => None,
        };
        if let Some(id) = table_id {
            table = Some(Feed::of(site, TableTopic { id, language }).await?);
        }
        let others = sections.iter().map(Feed::changes).chain(chat.iter().flat_map(Chat::changes));
        let mut changes: SelectAll<_> =
            others.map(|each| each.map(|()| Change::SectionOrChat).boxed_local()).collect();
        let moves =
            table.as_ref().map(if own_table.is_some() { Feed::changes_at_once } else { Feed::changes });
        changes.extend(moves.map(|moves| moves.map(|()| Change::Table).boxed_local()));
        changes.push(stream::once(async move { Change::Revoked(ticket.revoked().await) }).boxed_local());
        Ok(Some(Visit { caller, changes, change: Change::SectionOrChat, table, sections, chat, sent: None }))
    }
}

async fn place(site: &Site, request: &HttpRequest) -> Result<Place> {
    let part = |name| request.match_info().get(name);
    Ok(match (part("code"), part("id").zip(part("name"))) {
        (Some(code), _) => Place::Table(site.store.table_id(code).await?),
        (_, Some((id, name))) => {
            let id = id.parse().map_err(|_| WebError::no_such_address())?;
            Place::Inbox(Some(site.store.user_shown_as(name, Some(id)).await?.id))
        }
        _ if request.path().ends_with("/lobby") => Place::Lobby,
        _ if request.path().ends_with("/inbox") => Place::Inbox(None),
        _ => Place::Elsewhere,
    })
}

fn sections_of(caller: &Caller) -> Vec<Section> {
    let (public, whereabouts) = match caller.place {
        Place::Lobby => (Some(Section::Lobby), Whereabouts::Lobby),
        Place::Table(id) => (Some(Section::Audience(id)), Whereabouts::Table(id)),
        Place::Inbox(_) | Place::Elsewhere => (None, Whereabouts::Elsewhere),
    };
    let mut sections: Vec<_> = [Section::Notices].into_iter().chain(public).collect();
    if let Some(user_id) = caller.user_id() {
        sections.extend([Section::Calls(user_id, whereabouts), Section::Unread(user_id)]);
        if let Place::Inbox(other_id) = caller.place {
            sections.push(Section::Inbox(user_id));
            sections.extend(other_id.map(|other_id| Section::Conversation(user_id, other_id)));
        }
    }
    sections
}

async fn admit(caller: &Caller, own_table: Option<i64>, request: &HttpRequest) -> Result<Option<Ticket>> {
    let Caller { site, user, tab, .. } = caller;
    // A crowd must cost nobody their game, nor keep out those who can raise the limit.
    let is_exempt = own_table.is_some() || user.as_ref().is_some_and(|user| user.role == Role::Admin);
    let limit = if is_exempt { None } else { Some(site.store.settings().await?.connection_limit) };
    let arrival = Arrival {
        id: Arrival::new_id()?,
        signed_in: caller.user_id().zip(auth::session_secret(request)),
        table_id: caller.table_id(),
        tab: *tab,
        address: request.peer_addr(),
    };
    let ticket = site.presence.admit(&arrival, limit).await?;
    if let Some(id) = own_table {
        site.store.tend_table(id).await?;
    }
    Ok(ticket)
}

impl Conversation for Visit {
    fn news(&mut self) -> Option<String> {
        let (caller, mut news) = (&self.caller, Map::new());
        let sent = self.sent.get_or_insert_with(|| {
            news.insert("user".into(), caller.user.as_ref().map_or("", |user| &user.name).into());
            Sent::default()
        });
        let is_only_the_table = self.change == Change::Table;
        for section in self.sections.iter_mut().filter(|_| !is_only_the_table).map(Feed::latest) {
            for (&name, html) in section.iter() {
                if sent.sections.get(name) != Some(html) {
                    sent.sections.insert(name, html.clone());
                    news.entry("parts").or_insert_with(|| json!({}))[name] = html.as_ref().into();
                }
            }
        }
        let is_watching = |sent: &Sent| matches!(sent.table, Some((_, Viewpoint::Watching)));
        let was_watching = is_watching(sent);
        let update = self.table.as_mut().map(Feed::latest).map(|state| {
            let viewpoint = Viewpoint::of(&state.stored.table, caller.user_id(), caller.tab);
            let had = sent.table.take();
            Update::between(had.as_ref(), sent.table.insert((state, viewpoint)), &caller.site)
        });
        let table = sent.table.as_ref().map(|(state, _)| &state.stored.table);
        // What a player may read of the chat depends on the table.
        let is_chat_the_same = is_only_the_table && was_watching && is_watching(sent);
        news.extend(
            self.chat
                .as_mut()
                .filter(|_| !is_chat_the_same)
                .and_then(|chat| chat.news(caller, table))
                .map(|chat| ("chat".into(), chat)),
        );
        if news.is_empty() {
            return update?.message.clone();
        }
        for (key, value) in update.iter().flat_map(|update| update.fields.clone()) {
            match (news.get_mut(&key), value) {
                (Some(Value::Object(parts)), Value::Object(more)) => parts.extend(more),
                (_, value) => drop(news.insert(key, value)),
            }
        }
        Some(Value::Object(news).to_string())
    }

    async fn wait(&mut self) -> std::result::Result<(), CloseCode> {
        self.change = self.changes.next().await.unwrap_or(Change::Revoked(Farewell::ComeBack));
        if let Change::Revoked(farewell) = self.change { Err(farewell.into()) } else { Ok(()) }
    }

    async fn hear(&mut self, text: &str) -> Option<String> {
        let state = self.sent.as_ref().and_then(|sent| sent.table.as_ref());
        Some(self.caller.answer(text, state.map(|(state, _)| &state.stored.table)).await.to_string())
    }
}
