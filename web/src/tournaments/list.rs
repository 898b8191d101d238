use actix_web::web;
use arena_store::{Status, TournamentFilter};
use serde::Deserialize;
use serde_json::json;

use crate::shared::error::Result;
use crate::shared::lists::tournament_rows;
use crate::shared::page::Page;
use crate::shared::paging::{PAGE, last_before_more, page_before};

#[derive(Deserialize)]
pub struct TournamentListQuery {
    before: Option<i64>,
    status: Option<Status>,
    /// Only the nights of this tournament.
    series: Option<i64>,
}

pub async fn list(page: Page, query: web::Query<TournamentListQuery>) -> Result {
    let TournamentListQuery { before, status, series } = *query;
    let filter =
        TournamentFilter { reader: page.user.as_ref(), before, status, series, ..Default::default() };
    let mut found = page.store().tournaments(filter, PAGE + 1).await?;
    let next = last_before_more(&mut found).map(|last| page_before(&page.request, last.id));
    let tournaments = tournament_rows(&found, page.language);
    let values = json!({"tournaments": tournaments, "next": next, "status": status, "statuses": Status::ALL});
    page.render("tournaments/list.html", values)
}
