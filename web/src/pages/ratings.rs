use actix_web::web;
use arena_rules::Game;
use serde_json::json;

use crate::error::{Result, WebError};
use crate::page::Page;
use crate::views::standings;

pub async fn list(page: Page) -> Result {
    render(&page, None).await
}

pub async fn show(page: Page, game: web::Path<String>) -> Result {
    render(&page, Some(game.parse().map_err(|_| WebError::no_such_address())?)).await
}

async fn render(page: &Page, game: Option<Game>) -> Result {
    let mut tables = page.store().rating_tables(game).await?;
    tables.sort_by_key(|table| table.conditions.variant.game());
    let values = json!({
        "game": game,
        "games": Game::ALL,
        "tables": tables.iter().map(|table| standings::ratings(table, page.language)).collect::<Vec<_>>(),
    });
    page.render("ratings.html", values)
}
