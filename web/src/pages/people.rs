//! People's Elo tables, and their profiles.

use actix_web::web;
use arena_rules::Game;
use arena_store::archive::Search;
use arena_store::{GameFilter, Role};
use serde::Deserialize;
use serde_json::json;

use super::{Onward, PAGE, Skip, last_before_more};
use crate::error::{Result, WebError};
use crate::page::Page;
use crate::views::{game, people};

const LATEST: i64 = 10;
const GAMES_IN_A_GRAPH: usize = 200;

#[derive(Deserialize)]
pub struct OfGame {
    game: Option<Game>,
}

pub async fn ranking(page: Page, of: web::Query<OfGame>, query: web::Query<Skip>) -> Result {
    let game = of.game.unwrap_or(Game::Gomoku);
    let mut ranked = page.store().ranking(game, query.skip.into(), PAGE + 1).await?;
    let next = last_before_more(&mut ranked).map(|_| format!("?game={game}&{}", query.next()));
    let rows = ranked.iter().map(|(user, record)| json!({"user": user, "record": people::record(record)}));
    let rows: Vec<_> = rows.collect();
    page.render(
        "people.html",
        json!({"game": game, "games": Game::ALL, "rows": rows, "skipped": query.skip, "next": next}),
    )
}

/// A link from a page has the id of the person whom it showed.
#[derive(Deserialize)]
pub struct Shown {
    id: Option<i64>,
}

pub async fn show(page: Page, name: web::Path<String>, shown: web::Query<Shown>) -> Result {
    let store = page.store();
    let user = store.user_shown_as(&name, shown.id).await.map_err(|error| match error {
        arena_store::Error::Refused(_) if shown.id.is_none() => WebError::no_such_address(),
        other => other.into(),
    })?;
    if shown.id.is_some() && user.name != *name {
        return Ok(page.go_to(&format!("/people/{}?id={}", user.name, user.id)));
    }
    let person = store.person(&user.name).await?;
    let mut records = Vec::new();
    for record in
        Game::ALL.map(|game| (game, person.record(game))).iter().filter(|(_, record)| record.games() > 0)
    {
        let ratings = store.rating_history(&person.user, record.0, GAMES_IN_A_GRAPH).await?;
        records.push(json!({"record": people::record(&record.1), "graph": people::graph(&ratings)}));
    }
    let is_own = page.user.as_ref().is_some_and(|user| user.id == person.user.id);
    let games = if is_own {
        let own = Search {
            person: Some(person.user.clone()),
            reader_id: Some(person.user.id),
            ..Search::default()
        };
        store.search_games(&own, None, LATEST).await?
    } else {
        store.finished_games(GameFilter::Person(&person.user), None, LATEST).await?
    };
    let is_blocked = match &page.user {
        Some(user) => store.blocked(user.id).await?.iter().any(|blocked| blocked.id == person.user.id),
        None => false,
    };
    let values = json!({
        "person": person.user,
        "is_banned": person.user.is_banned,
        "is_deleted": store.is_deleted(&person.user).await?,
        "is_own": is_own,
        "is_blocked": is_blocked,
        "records": records,
        "games": game::rows(&games, page.language),
    });
    page.render("person.html", values)
}

#[derive(Deserialize)]
pub struct Blocking {
    blocked: bool,
}

pub async fn block(
    page: Page,
    name: web::Path<String>,
    shown: web::Query<Shown>,
    onward: web::Query<Onward>,
    form: web::Form<Blocking>,
) -> Result {
    let (user, other) = (page.require(Role::Guest)?, page.store().user_shown_as(&name, shown.id).await?);
    page.store().set_blocked(&user, &other, form.blocked).await?;
    page.leave_notice(if form.blocked { "blocked" } else { "unblocked" });
    Ok(page.go_to(onward.path_or(&format!("/people/{}?id={}", other.name, other.id))))
}
