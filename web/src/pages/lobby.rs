use actix_web::web;
use serde::Deserialize;

use crate::error::Result;
use crate::page::Page;
use crate::views::lobby;

#[derive(Deserialize)]
pub struct Recipient {
    /// Whom the chat begins by writing to.
    to: Option<String>,
}

pub async fn show(page: Page, query: web::Query<Recipient>) -> Result {
    let mut values = lobby::values(page.store(), page.language).await?;
    values["recipient"] = query.to.clone().into();
    page.render("lobby.html", values)
}
