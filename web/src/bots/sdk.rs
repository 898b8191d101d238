//! Projects to start a bot from.

use actix_web::web;
use arena_rules::Game;
use arena_starters::{Language, Starter};
use arena_store::checked_name;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::shared::error::{Result, WebError};
use crate::shared::http::download;
use crate::shared::page::Page;

const USUAL_NAME: &str = "mybot";

#[derive(Deserialize)]
pub struct ProjectQuery {
    lang: Language,
    game: Game,
    name: Option<String>,
}

pub async fn show(page: Page) -> Result {
    page.render("bots/sdk.html", values(USUAL_NAME, Language::Rust, Game::Gomoku))
}

pub async fn project(page: Page, choice: web::Query<ProjectQuery>) -> Result {
    let (typed, language, game) = (choice.name.as_deref().unwrap_or(USUAL_NAME), choice.lang, choice.game);
    match checked_name(typed) {
        Ok(name) => {
            let archive = Starter { name: &name, language, game }.zip().map_err(WebError::internal)?;
            Ok(download::attachment(&format!("{name}.zip"), "application/zip", archive))
        }
        Err(refusal) => page.render_refused("bots/sdk.html", values(typed, language, game), refusal.into()),
    }
}

fn values(name: &str, language: Language, game: Game) -> Value {
    json!({"name": name, "lang": language, "game": game, "langs": Language::ALL, "games": Game::ALL})
}
