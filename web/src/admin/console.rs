//! The operator's console.

use actix_web::web;
use arena_store::{ChatRoom, LoggedEvent, Quota, Role, SignUp, User};
use chrono::Utc;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::play::table_list;
use crate::shared::error::{Result, WebError};
use crate::shared::forms::{PersonFields, whole_number};
use crate::shared::language::Language;
use crate::shared::page::Page;
use crate::shared::paging::{Before, PAGE, last_before_more};

const LISTED: i64 = 200;

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum ConsoleAction {
    Announce {
        text: String,
    },
    SetAccess {
        sign_up: SignUp,
        connection_limit: String,
        grace_seconds: String,
    },
    SetQuota {
        role: Role,
        uploads_per_day: String,
        storage_mib: String,
        queued_games: String,
        log_mib: Option<String>,
    },
    SetRetention {
        talk_days: String,
        bot_log_days: String,
    },
    Invite,
    Close,
    Open,
    ShutDown,
    ClearLog,
    Disconnect {
        connection: String,
    },
    Mute(PersonFields),
    Unmute(PersonFields),
    Ban(PersonFields),
    Unban(PersonFields),
}

pub async fn show(page: Page) -> Result {
    page.require(Role::Admin)?;
    page.render("admin/console.html", values(&page).await?)
}

/// All that the log holds, cleared from view or not.
pub async fn log(page: Page, query: web::Query<Before>) -> Result {
    page.require(Role::Admin)?;
    let mut events = page.store().events(Some(query.before.unwrap_or(i64::MAX)), PAGE + 1).await?;
    let next = last_before_more(&mut events).map(|last| format!("?before={}", last.id));
    page.render("admin/event-log.html", json!({"events": event_rows(&events, page.language), "next": next}))
}

async fn values(page: &Page) -> Result<Value> {
    let (store, language) = (page.store(), page.language);
    let (connections, connection_count) = store.connections(LISTED).await?;
    let (tables, table_count) = store.open_tables(false, 0, LISTED).await?;
    let servers = store.servers().await?.into_iter().map(|server| {
        let up = (Utc::now() - server.started_at).num_seconds().max(0);
        let uptime = format!("{}:{:02}:{:02}", up / 3600 % 24, up / 60 % 60, up % 60);
        json!({"address": server.address, "days": up / 86_400, "uptime": uptime})
    });
    let sanctioned = store.sanctioned(LISTED).await?.into_iter();
    let sanctioned = sanctioned.map(
        |user| json!({"id": user.id, "name": user.name, "is_muted": user.is_muted, "is_banned": user.is_banned}),
    );
    Ok(json!({
        "version": env!("CARGO_PKG_VERSION"),
        "settings": page.settings()?,
        "quotas": {"player": store.quota(Role::Player).await?, "organizer": store.quota(Role::Organizer).await?},
        "sign_ups": SignUp::ALL,
        "servers": servers.collect::<Vec<_>>(),
        "connections": connections,
        "connection_count": connection_count,
        "tables": table_list::table_rows(&tables, language),
        "table_count": table_count,
        "messages": store.messages(ChatRoom::Lobby, PAGE).await?.into_iter().rev().collect::<Vec<_>>(),
        "sanctioned": sanctioned.collect::<Vec<_>>(),
        "events": event_rows(&store.events(None, PAGE).await?, language),
    }))
}

fn event_rows(events: &[LoggedEvent], language: Language) -> Vec<Value> {
    let text = |event: &LoggedEvent| language.say(&format!("event-{}", event.kind), event.details.clone());
    events.iter().map(|event| json!({"at": event.created_at, "text": text(event)})).collect()
}

pub async fn act(page: Page, form: web::Form<ConsoleAction>) -> Result {
    let admin = page.require(Role::Admin)?;
    let (kind, mut details) = match perform(&page, &admin, &form).await {
        Ok(done) => done,
        Err(error) => return page.render_refused("admin/console.html", values(&page).await?, error),
    };
    let secret = details.as_object_mut().and_then(|details| details.remove("secret"));
    details["admin"] = json!(admin);
    page.store().log_event(kind, details).await;
    match (&*form, secret) {
        (ConsoleAction::ShutDown, _) => page.render("admin/shut-down.html", json!({})),
        (_, Some(secret)) => {
            let mut values = values(&page).await?;
            values["invitation"] = secret;
            page.render("admin/console.html", values)
        }
        _ => Ok(page.go_with_notice("/admin", "done")),
    }
}

/// Returns the event for the log. An invitation's has its `secret`, which must not get there.
async fn perform(page: &Page, admin: &User, request: &ConsoleAction) -> Result<(&'static str, Value)> {
    let store = page.store();
    Ok(match request {
        ConsoleAction::Announce { text } => match store.announce(text).await? {
            text if text.is_empty() => ("announcement-withdrawn", json!({})),
            text => ("announced", json!({"text": text})),
        },
        ConsoleAction::SetAccess { sign_up, connection_limit, grace_seconds } => {
            let (limit, grace) = (whole_number(connection_limit)?, whole_number(grace_seconds)?);
            store.set_access(*sign_up, limit, grace).await?;
            ("access-set", json!({"sign_up": sign_up, "limit": limit, "grace": grace}))
        }
        ConsoleAction::SetQuota { role, uploads_per_day, storage_mib, queued_games, log_mib } => {
            let (uploads, mib, games) =
                (whole_number(uploads_per_day)?, whole_number(storage_mib)?, whole_number(queued_games)?);
            let log_mib = match log_mib {
                Some(text) => whole_number(text)?,
                None => store.quota(*role).await?.log_mib,
            };
            let quota = Quota { uploads_per_day: uploads, storage_mib: mib, queued_games: games, log_mib };
            store.set_quota(*role, quota).await?;
            let details =
                json!({"role": role, "uploads": uploads, "mib": mib, "games": games, "logs": log_mib});
            ("quotas-set", details)
        }
        ConsoleAction::SetRetention { talk_days, bot_log_days } => {
            let (talk, logs) = (whole_number(talk_days)?, whole_number(bot_log_days)?);
            store.set_retention(talk, logs).await?;
            ("retention-set", json!({"talk": talk, "logs": logs}))
        }
        ConsoleAction::Invite => ("invited", json!({"secret": store.create_invitation(admin).await?})),
        ConsoleAction::Close => store.set_takes_new_games(false).await.and(Ok(("closed", json!({}))))?,
        ConsoleAction::Open => store.set_takes_new_games(true).await.and(Ok(("opened", json!({}))))?,
        ConsoleAction::ShutDown => store.stop_servers().await.and(Ok(("shut-down", json!({}))))?,
        ConsoleAction::ClearLog => {
            store.clear_events_from_view().await.and(Ok(("log-cleared", json!({}))))?
        }
        ConsoleAction::Disconnect { connection } => {
            let gone =
                || WebError::invalid("that connection has already closed").translated_as("connection-gone");
            let name = store.disconnect(connection.parse().map_err(|_| gone())?).await?.ok_or_else(gone)?;
            ("disconnected", json!({"name": name}))
        }
        ConsoleAction::Mute(whom) | ConsoleAction::Unmute(whom) => {
            let (user, is_muted) = (whom.find(store).await?, matches!(request, ConsoleAction::Mute(_)));
            store.set_muted(&user, is_muted).await?;
            (if is_muted { "muted" } else { "unmuted" }, json!({"name": user}))
        }
        ConsoleAction::Ban(whom) | ConsoleAction::Unban(whom) => {
            let (user, is_banned) = (whom.find(store).await?, matches!(request, ConsoleAction::Ban(_)));
            store.set_banned(&user, is_banned).await?;
            (if is_banned { "banned" } else { "unbanned" }, json!({"name": user}))
        }
    })
}
