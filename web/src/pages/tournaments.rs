use actix_web::web;
use arena_store::{Status, TournamentFilter};
use serde::Deserialize;
use serde_json::json;

use super::{PAGE, last_before_more};
use crate::error::{Result, WebError};
use crate::page::Page;
use crate::views::tournament::{self, Search, TournamentView, Window};

#[derive(Deserialize)]
pub struct Selection {
    before: Option<i64>,
    status: Option<Status>,
    /// Only the nights of this tournament.
    series: Option<i64>,
}

pub async fn list(page: Page, query: web::Query<Selection>) -> Result {
    let Selection { before, status, series } = *query;
    let filter =
        TournamentFilter { reader: page.user.as_ref(), before, status, series, ..Default::default() };
    let mut found = page.store().tournaments(filter, PAGE + 1).await?;
    let next = last_before_more(&mut found).map(|last| super::page_before(&page.request, last.id));
    let tournaments = tournament::rows(&found, page.language);
    page.render(
        "tournaments.html",
        json!({"tournaments": tournaments, "next": next, "status": status, "statuses": Status::ALL}),
    )
}

pub async fn show(
    page: Page,
    id: web::Path<i64>,
    window: web::Query<Window>,
    search: web::Query<Search>,
) -> Result {
    let access = page.store().access(*id, page.user.as_ref()).await?;
    let view = TournamentView::load(&page.site, access, window.whole(), &search, page.language).await?;
    page.render("tournament.html", view.with_boards())
}

/// A finished game, by its number in the tournament.
pub async fn game(page: Page, path: web::Path<(i64, i32)>) -> Result {
    let (id, number) = path.into_inner();
    let access = page.store().access(id, page.user.as_ref()).await?;
    let next = page.store().tournament_games(access, number.saturating_sub(1), 1).await?.pop();
    let found = next.filter(|game| game.number as i32 == number).ok_or_else(WebError::no_such_address)?;
    Ok(page.go_to(&format!("/games/{}", found.id)))
}
