use actix_web::web;
use arena_tables::TableCommand;
use serde::Deserialize;
use serde_json::{Value, json};

use super::audience;
use super::position::PositionView;
use super::view::{TableView, Viewpoint};
use crate::accounts::guest;
use crate::shared::error::Result;
use crate::shared::game::board::BoardView;
use crate::shared::game::{conditions, frames};
use crate::shared::page::Page;
use crate::shared::share_link;
use crate::shared::templates::merge;

pub async fn show(page: Page, code: web::Path<String>) -> Result {
    page.render("play/table/page.html", values(&page, page.store().table_id(&code).await?).await?)
}

async fn values(page: &Page, id: i64) -> Result<Value> {
    let (stored, language) = (&page.store().table(id).await?, page.language);
    // This page will be the newest tab.
    let viewpoint = Viewpoint::of(&stored.table, page.user_id(), i64::MAX);
    let view = TableView { stored, viewpoint, language, grace: page.settings()?.grace() };
    let (settings, (start, moves)) = (stored.table.settings(), stored.table.board());
    let (position, cues) = (PositionView::new(&stored.table), view.cues());
    let mut values = json!({
        "variant": conditions::variant(settings.variant, language),
        "game": settings.variant.game(),
        "terms": conditions::standing_terms(settings, language),
        "board": BoardView::new(&frames::replay(start, moves).1, moves),
        "has_begun": stored.table.game().is_some() || !moves.is_empty(),
        "frames": position.frames,
        "cues": cues,
        "state": json!({"position": position, "cues": cues}).to_string(),
        "site_time": page.site.presence.site_time(),
        "invitation": share_link::values(&page.origin(), page.site.lan_address, &format!("/tables/{}", stored.code)),
    });
    merge(&mut values, json!(view.fragment_values()));
    merge(&mut values, audience::values(page.store(), id).await?);
    Ok(values)
}

/// What can be done from other pages too, or without a name.
#[derive(Clone, Copy, Deserialize)]
#[serde(tag = "do", rename_all = "kebab-case")]
pub enum TableAction {
    Sit,
    TurnDown,
    Leave,
}

pub async fn act(mut page: Page, code: web::Path<String>, form: web::Form<TableAction>) -> Result {
    let id = page.store().table_id(&code).await?;
    let (command, next) = match *form {
        TableAction::Sit => (TableCommand::Sit, page.request.path().to_owned()),
        TableAction::TurnDown => (TableCommand::TurnDown, "/play".into()),
        TableAction::Leave => (TableCommand::Leave, "/play".into()),
    };
    let acting = async {
        let user = guest::user_or_new_guest(&mut page).await?;
        page.site.limits.commands.count_user(page.address(), &user)?;
        page.store().command_table(id, user.id, None, command).await?;
        Ok(page.go_to(&next))
    };
    match acting.await {
        Err(error) => page.render_refused("play/table/page.html", values(&page, id).await?, error),
        done => done,
    }
}
