use actix_web::{HttpRequest, web};
use arena_store::{FullGame, GameFilter, Venue};
use serde::Deserialize;
use serde_json::json;

use super::{PAGE, last_before_more};
use crate::error::Result;
use crate::page::{Page, merge};
use crate::views::{conditions, game};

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
    let tournament = match query.tournament {
        Some(id) => Some(store.access(id, page.user.as_ref()).await?),
        None => None,
    };
    let (filter, of) = match (tournament, &query.bot, &query.person) {
        (Some(access), ..) => {
            let of = json!({"name": store.tournament(access).await?.name, "link": format!("/tournaments/{}", access.id())});
            (GameFilter::Tournament { access, pair }, Some(of))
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
    let next = last_before_more(&mut found).map(|last| page_before(&page.request, last.id));
    if query.before.is_none() && pair.is_none() && query.bot.is_none() && query.person.is_none() {
        found.splice(..0, store.games_in_play(tournament, PAGE).await?);
    }
    page.render("games.html", json!({"games": game::rows(&found, page.language), "of": of, "next": next}))
}

/// The same list, from below this id.
pub fn page_before(request: &HttpRequest, id: i64) -> String {
    let kept =
        request.query_string().split('&').filter(|part| !part.is_empty() && !part.starts_with("before="));
    format!("?{}before={id}", kept.map(|part| format!("{part}&")).collect::<String>())
}

#[derive(Deserialize)]
pub struct Moment {
    #[serde(rename = "move")]
    pub ply: Option<usize>,
}

pub async fn show(page: Page, id: web::Path<i64>, moment: web::Query<Moment>) -> Result {
    let FullGame { game: stored, bots, provenance } = page.store().full_game(*id, page.user.as_ref()).await?;
    let (conditions, ratings) = match &stored.venue {
        Venue::Tournament(game) => (conditions::limits(&game.conditions, page.language), None),
        Venue::Table(game) => (conditions::clock_and_rule(&game.settings, page.language), game.ratings),
    };
    let sides = [0, 1].map(|side| match &bots[side] {
        Some(bot) => json!({"name": bot.bot(), "link": format!("/bots/{}?version={}", bot.bot(), bot.number), "bot": bot}),
        None => {
            let change = ratings.map(|ratings| json!({"before": ratings[side][0], "after": ratings[side][1]}));
            json!({"name": stored.names[side], "link": format!("/people/{}", stored.names[side]), "change": change})
        }
    });
    let is_owner =
        bots.iter().flatten().any(|bot| page.user.as_ref().is_some_and(|user| user.id == bot.owner_id));
    let mut values = game::page(&stored, moment.ply, page.language);
    merge(
        &mut values,
        json!({"conditions": conditions, "sides": sides, "provenance": provenance, "has_more_at_end": is_owner}),
    );
    page.render("game.html", values)
}
