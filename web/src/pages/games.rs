use actix_web::web;
use arena_store::{GameFilter, Venue};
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
    person: Option<String>,
}

pub async fn list(page: Page, query: web::Query<Selection>) -> Result {
    let store = page.store();
    let pair = query.a.zip(query.b).map(<[i32; 2]>::from);
    let (versions, user);
    let (filter, of) = match (query.tournament, &query.bot, &query.person) {
        (Some(id), ..) => {
            let of = json!({"name": store.tournament(id).await?.name, "link": format!("/tournaments/{id}")});
            (GameFilter::Tournament { id, pair }, Some(of))
        }
        (None, Some(bot), _) => {
            let (owner, name) = bot.split_once('/').unwrap_or((bot, ""));
            versions = store.versions(owner, name).await?;
            let bot = versions[0].bot();
            (GameFilter::PlayedBy(&versions), Some(json!({"name": bot, "link": format!("/bots/{bot}")})))
        }
        (None, None, Some(name)) => {
            user = store.user(name).await?;
            (
                GameFilter::Person(&user),
                Some(json!({"name": user.name, "link": format!("/people/{}", user.name)})),
            )
        }
        (None, None, None) => (GameFilter::All, None),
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
    if query.before.is_none() && pair.is_none() && query.bot.is_none() && query.person.is_none() {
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
    let (conditions, sides) = match &stored.venue {
        Venue::Tournament(game) => {
            let side = |entrant: usize| {
                let bot = &entrants[entrant].bot;
                json!({"name": bot.bot(), "is_person": false, "version": bot.number, "change": null})
            };
            (conditions::limits(&game.conditions, page.language), game.entrants.map(side))
        }
        Venue::Table(game) => {
            let side = |side: usize| {
                let change = game
                    .ratings
                    .map(|ratings| json!({"before": ratings[side][0], "after": ratings[side][1]}));
                json!({"name": stored.names[side], "is_person": game.is_person[side], "version": null, "change": change})
            };
            (conditions::clock_and_rule(&game.settings, page.language), [0, 1].map(side))
        }
    };
    let values = json!({
        "viewer": game::viewer(stored, moment.ply, page.language),
        "summary": game::row(stored, page.language),
        "conditions": conditions,
        "sides": sides,
        "finished_at": stored.finished_at,
        "logs": logs::of(stored),
    });
    page.render("game.html", values)
}
