use serde_json::json;

use crate::error::Result;
use crate::live;
use crate::page::Page;

pub async fn show(page: Page) -> Result {
    page.render("lobby.html", json!({"parts": live::lobby_parts(&page.site, page.language).await?}))
}
