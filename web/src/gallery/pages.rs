use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse};
use arena_store::StoredGame;
use arena_tournaments::Fixture;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Gallery, TOURNAMENT_ID, lock};
use crate::error::{Result, WebError};
use crate::language::Language;
use crate::page::merge;
use crate::pages::games::Moment;
use crate::pages::{PAGE, last_before_more};
use crate::views::tournament::{LATEST_GAMES, TournamentView};
use crate::views::{conditions, game};

#[derive(Deserialize)]
pub struct Selection {
    before: Option<u32>,
    /// Two of the entrants, by position.
    a: Option<usize>,
    b: Option<usize>,
}

impl Gallery {
    pub(super) fn overview(&self, language: Language) -> TournamentView {
        let book = lock(&self.book);
        let latest: Vec<_> = book
            .played()
            .rev()
            .take(LATEST_GAMES as usize)
            .filter_map(|number| self.game(&book, number))
            .collect();
        let first_in_play = lock(&self.in_play).keys().next().copied();
        let in_play = first_in_play.and_then(|number| self.game(&book, number));
        TournamentView::local(TOURNAMENT_ID, &book, latest, in_play, language)
    }

    pub(super) fn find(&self, number: u32) -> Result<StoredGame> {
        self.game(&lock(&self.book), number).ok_or_else(WebError::no_such_address)
    }

    fn render(&self, language: Language, template: &str, mut values: Value) -> Result {
        merge(
            &mut values,
            json!({"frame": {"is_local": true, "language": language.tag(), "user": null, "made_at": 0}}),
        );
        Ok(HttpResponse::Ok()
            .content_type("text/html; charset=utf-8")
            .body(self.assets.render(language, template, &values)?))
    }
}

pub async fn overview(gallery: Data<Gallery>, request: HttpRequest) -> Result {
    let language = Language::of(&request);
    gallery.render(language, "tournament.html", gallery.overview(language).with_stage())
}

pub async fn games(gallery: Data<Gallery>, request: HttpRequest, query: Query<Selection>) -> Result {
    let (book, language) = (lock(&gallery.book), Language::of(&request));
    let is_wanted = |&number: &u32| {
        let Fixture { entrants, .. } = book.schedule().fixture(number);
        query.before.is_none_or(|before| number < before)
            && [query.a, query.b].iter().flatten().all(|entrant| entrants.contains(entrant))
    };
    let numbers = book.played().rev().filter(is_wanted).take(PAGE as usize + 1);
    let mut found: Vec<_> = numbers.filter_map(|number| gallery.game(&book, number)).collect();
    let next = last_before_more(&mut found).map(|last| crate::pages::games::page_before(&request, last.id));
    let of = json!({"name": book.plan().name, "link": "/"});
    gallery.render(
        language,
        "games.html",
        json!({"games": game::rows(&found, language), "of": of, "next": next}),
    )
}

pub async fn game(
    gallery: Data<Gallery>,
    request: HttpRequest,
    number: Path<u32>,
    moment: Query<Moment>,
) -> Result {
    let (stored, language) = (gallery.find(*number)?, Language::of(&request));
    let mut values = game::page(&stored, moment.ply, language);
    let book = lock(&gallery.book);
    let sides = stored.names.each_ref().map(|name| json!({"name": name}));
    let limits = conditions::limits(&book.plan().conditions, language);
    merge(
        &mut values,
        json!({"sides": sides, "conditions": limits, "provenance": {"seed": book.plan().seed}, "has_more_at_end": true}),
    );
    gallery.render(language, "game.html", values)
}
