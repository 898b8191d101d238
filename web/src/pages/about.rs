use arena_rules::Game;
use serde_json::json;

use crate::error::Result;
use crate::page::Page;

pub async fn show(page: Page) -> Result {
    page.render("about.html", json!({"version": env!("CARGO_PKG_VERSION"), "games": Game::ALL}))
}
