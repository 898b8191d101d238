use actix_web::http::StatusCode;
use actix_web::web;
use arena_rules::Game;
use serde_json::json;

use crate::error::{Result, WebError};
use crate::page::Page;
use crate::views::table;

pub async fn list(page: Page) -> Result {
    render(&page, None).await
}

pub async fn show(page: Page, game: web::Path<String>) -> Result {
    render(&page, Some(game.parse().map_err(|error| WebError::new(StatusCode::NOT_FOUND, error))?)).await
}

async fn render(page: &Page, game: Option<Game>) -> Result {
    let mut tables = page.store().rating_tables(game).await?;
    tables.sort_by_key(|table| table.conditions.variant.game());
    let values = json!({
        "game": game.map(|game| json!({"name": game, "title": game.title()})),
        "games": game_choices(),
        "tables": tables.iter().map(table::ratings).collect::<Vec<_>>(),
    });
    page.render("ratings.html", values)
}

pub fn game_choices() -> [serde_json::Value; 4] {
    Game::ALL.map(|game| json!({"name": game, "title": game.title()}))
}
