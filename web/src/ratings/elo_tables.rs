//! The page of the bots' Elo tables.

use actix_web::web;
use arena_rules::Game;
use arena_store::Staleness;
use serde_json::json;

use super::elo_table_view::{self, EloTableQuery};
use crate::shared::error::{Result, WebError};
use crate::shared::page::Page;

pub async fn list(page: Page, choice: web::Query<EloTableQuery>) -> Result {
    render(&page, None, &choice).await
}

pub async fn show(page: Page, game: web::Path<String>, choice: web::Query<EloTableQuery>) -> Result {
    render(&page, Some(game.parse().map_err(|_| WebError::no_such_address())?), &choice).await
}

async fn render(page: &Page, game: Option<Game>, choice: &EloTableQuery) -> Result {
    let mut tables = match choice.table {
        Some(id) => vec![page.store().rating_table(id, choice.anchor(), Staleness::Accept).await?],
        None => page.store().rating_tables(game, Staleness::Accept).await?,
    };
    tables.sort_by_key(|table| table.conditions.variant.game());
    let values = json!({
        "game": choice.table.and(tables.first()).map(|table| table.conditions.variant.game()).or(game),
        "games": Game::ALL,
        "choice": choice,
        "tables": tables.iter().map(|table| elo_table_view::table(table, choice, page.language)).collect::<Vec<_>>(),
    });
    page.render("ratings/elo-tables.html", values)
}
