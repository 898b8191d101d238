use actix_web::web;
use arena_store::TournamentFilter;
use serde_json::json;

use super::{Before, PAGE, last_before_more};
use crate::error::{Result, WebError};
use crate::page::Page;
use crate::views::tournament::{self, TournamentView};

pub async fn list(page: Page, query: web::Query<Before>) -> Result {
    let mut found = page
        .store()
        .tournaments(
            TournamentFilter { reader: page.user.as_ref(), before: query.before, ..Default::default() },
            PAGE + 1,
        )
        .await?;
    let next = last_before_more(&mut found).map(|last| format!("?before={}", last.id));
    page.render(
        "tournaments.html",
        json!({"tournaments": tournament::rows(&found, page.language), "next": next}),
    )
}

pub async fn show(page: Page, id: web::Path<i64>) -> Result {
    let access = page.store().access(*id, page.user.as_ref()).await?;
    let mut view = TournamentView::load(page.store(), access, page.language).await?;
    view.values["entrants"] = json!(view.entrants);
    page.render("tournament.html", view.with_stage())
}

/// A finished game, by its number in the tournament.
pub async fn game(page: Page, path: web::Path<(i64, i32)>) -> Result {
    let (id, number) = path.into_inner();
    let access = page.store().access(id, page.user.as_ref()).await?;
    let next = page.store().tournament_games(access, number.saturating_sub(1), 1).await?.pop();
    let found = next.filter(|game| game.number as i32 == number).ok_or_else(WebError::no_such_address)?;
    Ok(page.go_to(&format!("/games/{}", found.id)))
}
