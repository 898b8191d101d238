use std::collections::HashSet;

use actix_web::web;
use arena_rules::Game;
use arena_store::{BotChange, GameFilter, Role, Tournament, TournamentFilter, Version};
use arena_tournaments::house;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{After, PAGE, last_before_more};
use crate::download;
use crate::error::Result;
use crate::page::{Page, merge};
use crate::views::{bot, game, tournament};

const LATEST: i64 = 10;

pub async fn list(page: Page, query: web::Query<After>) -> Result {
    let mut bots = page.store().bots(None, &query.after, PAGE + 1).await?;
    let next = last_before_more(&mut bots).map(|last| format!("?after={}", last.bot()));
    for of_one_owner in bots.chunk_by_mut(|a, b| a.owner_id == b.owner_id) {
        of_one_owner.sort_by_key(|bot| by_level(&bot.bot()));
    }
    page.render("bots.html", json!({"bots": bots, "next": next}))
}

/// Sorts the house's levels first, from the weakest, then its other bots, and then everyone else's.
pub(super) fn by_level(bot: &str) -> (usize, bool) {
    let name = bot.strip_prefix("house/");
    (house::LEVELS.iter().position(|&level| Some(level) == name).unwrap_or(usize::MAX), name.is_none())
}

pub async fn show(page: Page, path: web::Path<(String, String)>, focus: web::Query<bot::Focus>) -> Result {
    let versions = page.store().visible_versions(&path.0, &path.1, page.user.as_ref()).await?;
    page.render("bot.html", values(&page, &versions, &focus).await?)
}

async fn values(page: &Page, versions: &[Version], focus: &bot::Focus) -> Result<Value> {
    let (store, reader) = (page.store(), page.user.as_ref());
    let chosen =
        versions.iter().find(|version| Some(version.number) == focus.version).map(std::slice::from_ref);
    let entered = TournamentFilter { reader, entered_by: Some(versions), ..Default::default() };
    let (performance, games, entered, downloadable) = tokio::join!(
        bot::performance(store, versions, focus, page.language),
        store.finished_games(GameFilter::PlayedBy(chosen.unwrap_or(versions)), None, LATEST),
        store.tournaments(entered, PAGE),
        store.downloadable(versions, reader),
    );
    let (games, entered, downloadable) = (games?, entered?, downloadable?);
    let mut values = json!({
        "bot": versions[0].bot(),
        "is_own": reader.is_some_and(|user| user.id == versions[0].owner_id),
        "playable": Game::ALL.into_iter().filter(|&game| versions.iter().any(|version| version.plays(game))).collect::<Vec<_>>(),
        "versions": versions,
        "downloadable": downloadable.iter().map(|version| version.number).collect::<Vec<_>>(),
        "games": game::rows(&games, page.language),
        "ladder": tournament::rows(&placements(&entered), page.language),
        "tournaments": tournament::rows(&entered[..entered.len().min(LATEST as usize)], page.language),
    });
    merge(&mut values, performance?);
    Ok(values)
}

/// Those that still play, and the latest in each Elo table. `entered` has the latest first.
fn placements(entered: &[Tournament]) -> Vec<Tournament> {
    let mut tables = HashSet::new();
    let placements = entered.iter().filter(|entered| entered.is_placement);
    placements
        .filter(|placed| tables.insert(placed.pool_id) || placed.finished_at.is_none())
        .cloned()
        .collect()
}

pub async fn change(page: Page, path: web::Path<(String, String)>, form: web::Form<BotChange>) -> Result {
    let user = page.require(Role::Player)?;
    let versions = page.store().visible_versions(&path.0, &path.1, Some(&user)).await?;
    match page.store().change_bot(&user, &versions[0], &form).await {
        Ok(changed) => Ok(page.go_to(&format!("/bots/{}", changed.bot()))),
        Err(error) => page.render_refused(
            "bot.html",
            values(&page, &versions, &bot::Focus::default()).await?,
            error.into(),
        ),
    }
}

#[derive(Deserialize)]
pub struct OneVersion {
    pub owner: String,
    pub name: String,
    pub version: i32,
}

pub async fn module(page: Page, path: web::Path<OneVersion>) -> Result {
    Ok(download::module(
        page.store().download(&path.owner, &path.name, path.version, page.user.as_ref()).await?,
    ))
}
