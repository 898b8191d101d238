use arena_rules::Game;
use serde_json::json;

use crate::shared::error::Result;
use crate::shared::page::Page;

pub async fn show(page: Page) -> Result {
    page.render("home/about.html", json!({"version": env!("CARGO_PKG_VERSION"), "games": Game::ALL}))
}
