use actix_web::web;
use arena_tournaments::house;
use serde_json::json;

use crate::shared::error::Result;
use crate::shared::page::Page;
use crate::shared::paging::{After, PAGE, last_before_more};

pub async fn list(page: Page, query: web::Query<After>) -> Result {
    let mut bots = page.store().bots(None, &query.after, PAGE + 1).await?;
    let next = last_before_more(&mut bots).map(|last| format!("?after={}", last.bot()));
    for of_one_owner in bots.chunk_by_mut(|a, b| a.owner_id == b.owner_id) {
        of_one_owner.sort_by_key(|bot| by_level(&bot.bot()));
    }
    page.render("bots/list.html", json!({"bots": bots, "next": next}))
}

/// Sorts the house's levels first, from the weakest, then its other bots, and then everyone else's.
pub fn by_level(bot: &str) -> (usize, bool) {
    let name = bot.strip_prefix("house/");
    (house::LEVELS.iter().position(|&level| Some(level) == name).unwrap_or(usize::MAX), name.is_none())
}
