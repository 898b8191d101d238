use actix_multipart::Multipart;
use actix_web::web;
use arena_store::{GameFilter, RatingTable, Role, TournamentFilter};
use serde_json::{Value, json};

use super::ratings::game_choices;
use super::{After, PAGE, last_before_more};
use crate::error::Result;
use crate::page::{Page, redirect};
use crate::upload;
use crate::views::{game, table, tournament};

const LATEST: i64 = 10;

pub async fn list(page: Page, query: web::Query<After>) -> Result {
    let mut bots = page.store().bots(None, &query.after, PAGE + 1).await?;
    let next = last_before_more(&mut bots).map(|last| format!("?after={}", last.bot()));
    page.render("bots.html", json!({"bots": bots, "next": next}))
}

pub async fn show(page: Page, path: web::Path<(String, String)>) -> Result {
    let store = page.store();
    let versions = store.versions(&path.0, &path.1).await?;
    let bot = versions[0].bot();
    let games = store.finished_games(GameFilter::PlayedBy(&versions), None, LATEST).await?;
    let entered = store
        .tournaments(TournamentFilter { entered_by: Some(&versions), ..Default::default() }, LATEST)
        .await?;
    let values = json!({
        "bot": bot,
        "versions": versions,
        "ratings": store.rating_tables(None).await?.iter().flat_map(|table| ratings_of(&bot, table)).collect::<Vec<_>>(),
        "games": games.iter().map(game::row).collect::<Vec<_>>(),
        "tournaments": entered.iter().map(tournament::row).collect::<Vec<_>>(),
    });
    page.render("bot.html", values)
}

fn ratings_of(bot: &str, table: &RatingTable) -> Vec<Value> {
    let own = table.standings.standings.iter().filter(|row| table::bot_of(&row.name) == bot);
    let view = |row: &arena_tournaments::Standing| {
        json!({
            "link": format!("/ratings/{}#table-{}", table.conditions.variant.game(), table.id),
            "variant": table.conditions.variant.to_string(),
            "conditions": table.conditions.to_string(),
            "row": table::figures(row),
        })
    };
    own.map(view).collect()
}

pub async fn upload_form(page: Page) -> Result {
    page.require(Role::Player)?;
    page.render("upload.html", json!({"games": game_choices(), "name": "", "chosen": []}))
}

pub async fn upload(page: Page, body: Multipart) -> Result {
    let owner = page.require(Role::Player)?;
    let mut form = upload::read(body).await?;
    match upload::store(&page.site, &owner, &mut form).await {
        Ok(pushed) => Ok(redirect(&format!("/bots/{}", pushed.version.bot()))),
        Err(error) => {
            let typed = json!({"games": game_choices(), "name": form.texts("name").concat(), "chosen": form.texts("game")});
            page.render_refused("upload.html", typed, error)
        }
    }
}
