use actix_web::web;
use arena_tables::Command;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{PAGE, Skip, guest, last_before_more};
use crate::error::Result;
use crate::page::{Page, merge};
use crate::views::board::BoardView;
use crate::views::table::{self, PositionView, Scene, Viewpoint};
use crate::views::{conditions, frames, invitation, lobby};

pub async fn list(page: Page, query: web::Query<Skip>) -> Result {
    let (mut tables, _) = page.store().open_tables(true, query.skip.into(), PAGE + 1).await?;
    let next = last_before_more(&mut tables).map(|_| format!("?{}", query.next()));
    page.render("tables.html", json!({"tables": lobby::table_rows(&tables, page.language), "next": next}))
}

pub async fn show(page: Page, code: web::Path<String>) -> Result {
    page.render("table.html", values(&page, page.store().table_id(&code).await?).await?)
}

async fn values(page: &Page, id: i64) -> Result<Value> {
    let (stored, language) = (&page.store().table(id).await?, page.language);
    // This page will be the newest tab.
    let viewpoint = Viewpoint::of(&stored.table, page.user.as_ref().map(|user| user.id), i64::MAX);
    let scene = Scene { stored, viewpoint, language, grace: page.settings()?.grace() };
    let (settings, (start, moves)) = (stored.table.settings(), stored.table.board());
    let (position, cues) = (PositionView::new(&stored.table), scene.cues());
    let mut values = json!({
        "variant": conditions::variant(settings.variant, language),
        "game": settings.variant.game(),
        "terms": conditions::stakes(settings, language),
        "board": BoardView::new(&frames::replay(start, moves).1, moves),
        "has_begun": stored.table.round().is_some() || !moves.is_empty(),
        "frames": position.frames,
        "cues": cues,
        "state": json!({"position": position, "cues": cues}).to_string(),
        "site_time": page.site.presence.site_time(),
        "invitation": invitation::values(&page.origin(), page.site.lan_address, &format!("/tables/{}", stored.code)),
    });
    merge(&mut values, json!(scene.surroundings()));
    merge(&mut values, table::audience(page.store(), id).await?);
    Ok(values)
}

/// What can be done from other pages too, or without a name.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum Request {
    Sit,
    TurnDown,
    Leave,
}

pub async fn act(mut page: Page, code: web::Path<String>, form: web::Form<Request>) -> Result {
    let id = page.store().table_id(&code).await?;
    let (command, next) = match *form {
        Request::Sit => (Command::Sit, page.request.path().to_owned()),
        Request::TurnDown => (Command::TurnDown, "/play".into()),
        Request::Leave => (Command::Leave, "/play".into()),
    };
    let acting = async {
        let user = guest::user_or_new_guest(&mut page).await?;
        page.site.limits.commands.count_user(page.address(), &user)?;
        page.store().command_table(id, user.id, None, command).await?;
        Ok(page.go_to(&next))
    };
    match acting.await {
        Err(error) => page.render_refused("table.html", values(&page, id).await?, error),
        done => done,
    }
}
