use actix_web::web;
use arena_store::GameFilter;
use serde::Deserialize;
use serde_json::json;

use super::{PAGE, last_before_more};
use crate::error::Result;
use crate::page::Page;
use crate::views::{conditions, game, logs};

#[derive(Deserialize)]
pub struct Selection {
    before: Option<i64>,
    tournament: Option<i64>,
    /// Two of the tournament's entrants, by position.
    a: Option<i32>,
    b: Option<i32>,
    /// `OWNER/NAME`.
    bot: Option<String>,
}

pub async fn list(page: Page, query: web::Query<Selection>) -> Result {
    let store = page.store();
    let pair = query.a.zip(query.b).map(<[i32; 2]>::from);
    let versions;
    let (filter, of) = match (query.tournament, &query.bot) {
        (Some(id), _) => {
            let of = json!({"name": store.tournament(id).await?.name, "link": format!("/tournaments/{id}")});
            (GameFilter::Tournament { id, pair }, Some(of))
        }
        (None, Some(bot)) => {
            let (owner, name) = bot.split_once('/').unwrap_or((bot, ""));
            versions = store.versions(owner, name).await?;
            let bot = versions[0].bot();
            (GameFilter::PlayedBy(&versions), Some(json!({"name": bot, "link": format!("/bots/{bot}")})))
        }
        (None, None) => (GameFilter::All, None),
    };
    let mut found = store.finished_games(filter, query.before, PAGE + 1).await?;
    let next = last_before_more(&mut found).map(|last| {
        let kept = page
            .request
            .query_string()
            .split('&')
            .filter(|part| !part.is_empty() && !part.starts_with("before="));
        format!("?{}before={}", kept.map(|part| format!("{part}&")).collect::<String>(), last.id)
    });
    if query.before.is_none() && pair.is_none() && query.bot.is_none() {
        found.splice(..0, store.games_in_play(query.tournament, PAGE).await?);
    }
    page.render("games.html", json!({"games": game::rows(&found, page.language), "of": of, "next": next}))
}

#[derive(Deserialize)]
pub struct Moment {
    #[serde(rename = "move")]
    ply: Option<usize>,
}

pub async fn show(page: Page, id: web::Path<i64>, moment: web::Query<Moment>) -> Result {
    let (stored, entrants) =
        &page.store().with_logs(page.store().game(*id).await?, page.user.as_ref()).await?;
    let values = json!({
        "viewer": game::viewer(stored, moment.ply, page.language),
        "summary": game::row(stored, page.language),
        "conditions": conditions::limits(&stored.conditions, page.language),
        "bots": stored.entrants.map(|entrant| &entrants[entrant].bot),
        "finished_at": stored.finished_at,
        "logs": logs::of(stored),
    });
    page.render("game.html", values)
}
