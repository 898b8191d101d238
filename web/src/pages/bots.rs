use actix_multipart::Multipart;
use actix_web::http::StatusCode;
use actix_web::web;
use arena_rules::Game;
use arena_store::{GameFilter, RatingTable, Role, TournamentFilter};
use serde::Deserialize;
use serde_json::{Value, json};

use super::{After, PAGE, last_before_more};
use crate::error::{Result, WebError};
use crate::form_data::FormData;
use crate::language::Language;
use crate::page::Page;
use crate::upload;
use crate::views::{conditions, game, standings, tournament};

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
        "is_own": page.user.as_ref().is_some_and(|user| user.id == versions[0].owner_id),
        "playable": Game::ALL.into_iter().filter(|&game| versions.iter().any(|version| version.plays(game))).collect::<Vec<_>>(),
        "versions": versions,
        "ratings": store.rating_tables(None).await?.iter().flat_map(|table| ratings_of(&bot, table, page.language)).collect::<Vec<_>>(),
        "games": game::rows(&games, page.language),
        "tournaments": tournament::rows(&entered, page.language),
    });
    page.render("bot.html", values)
}

#[derive(Deserialize)]
pub struct Openness {
    open: bool,
}

pub async fn set_open(page: Page, path: web::Path<(String, String)>, form: web::Form<Openness>) -> Result {
    let (user, latest) =
        (page.require(Role::Player)?, page.store().versions(&path.0, &path.1).await?.remove(0));
    if latest.owner_id != user.id {
        return Err(
            WebError::new(StatusCode::FORBIDDEN, "only its owner can do that").translated_as("not-the-owner")
        );
    }
    page.store().set_bot_open(&user, &latest.name, form.open).await?;
    Ok(page.go_to(page.request.path()))
}

fn ratings_of(bot: &str, table: &RatingTable, language: Language) -> Vec<Value> {
    let own = table.standings.standings.iter().filter(|row| standings::bot_of(&row.name) == bot);
    let view = |row: &arena_tournaments::Standing| {
        json!({
            "link": format!("/ratings/{}#table-{}", table.conditions.variant.game(), table.id),
            "variant": conditions::variant(table.conditions.variant, language),
            "conditions": conditions::limits(&table.conditions, language),
            "row": standings::figures(row),
        })
    };
    own.map(view).collect()
}

pub async fn upload_form(page: Page) -> Result {
    if page.user.as_ref().is_some_and(|user| user.role == Role::Guest) {
        return Ok(page.go_to("/register?next=/upload"));
    }
    page.require(Role::Player)?;
    page.render("upload.html", form_values(&FormData::default()))
}

pub async fn upload(page: Page, body: Multipart) -> Result {
    let owner = page.require(Role::Player)?;
    let mut form = FormData::default();
    match upload::receive(&page.site, &owner, body, &mut form).await {
        Ok(pushed) => Ok(page.go_to(&format!("/bots/{}", pushed.version.bot()))),
        Err(error) => page.render_refused("upload.html", form_values(&form), error),
    }
}

fn form_values(typed: &FormData) -> Value {
    json!({"games": Game::ALL, "name": typed.texts("name").concat(), "chosen": typed.texts("game")})
}
