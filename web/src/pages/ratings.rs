use actix_web::web;
use arena_rules::Game;
use arena_store::Patience;
use serde_json::json;

use crate::error::{Result, WebError};
use crate::page::Page;
use crate::views::ratings::{self, Choice};

pub async fn list(page: Page, choice: web::Query<Choice>) -> Result {
    render(&page, None, &choice).await
}

pub async fn show(page: Page, game: web::Path<String>, choice: web::Query<Choice>) -> Result {
    render(&page, Some(game.parse().map_err(|_| WebError::no_such_address())?), &choice).await
}

async fn render(page: &Page, game: Option<Game>, choice: &Choice) -> Result {
    let mut tables = match choice.table {
        Some(id) => vec![page.store().rating_table(id, choice.anchor(), Patience::TakeItAsItIs).await?],
        None => page.store().rating_tables(game, Patience::TakeItAsItIs).await?,
    };
    tables.sort_by_key(|table| table.conditions.variant.game());
    let values = json!({
        "game": choice.table.and(tables.first()).map(|table| table.conditions.variant.game()).or(game),
        "games": Game::ALL,
        "choice": choice,
        "tables": tables.iter().map(|table| ratings::table(table, choice, page.language)).collect::<Vec<_>>(),
    });
    page.render("ratings.html", values)
}
