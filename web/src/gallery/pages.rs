use actix_web::web::{Data, Path, Query};
use actix_web::{HttpRequest, HttpResponse};
use arena_store::StoredGame;
use arena_tournaments::Fixture;
use arena_tournaments::local::Scorebook;
use serde::Deserialize;
use serde_json::{Value, json};

use super::{Gallery, TOURNAMENT_ID};
use crate::error::{Result, WebError};
use crate::language::Language;
use crate::page::merge;
use crate::pages::{PAGE, last_before_more, page_before};
use crate::records::downloads::FormatQuery;
use crate::views::game::Place;
use crate::views::replay::{self, Moment};
use crate::views::tournament::{BOARDS, Games, LATEST_GAMES, LocalRun, Search, TournamentView, Window};
use crate::views::{conditions, game};

#[derive(Deserialize)]
pub struct Selection {
    before: Option<u32>,
    /// Two of the entrants, by position.
    a: Option<usize>,
    b: Option<usize>,
}

impl Gallery {
    pub(super) fn overview(&self, window: Window, search: &Search, language: Language) -> TournamentView {
        let book = self.book.lock();
        let in_play: Vec<_> = self.in_play.lock().keys().take(BOARDS).copied().collect();
        let find = |number| self.game(&book, number);
        let games = Games {
            in_play: in_play
                .into_iter()
                .filter_map(find)
                .filter(|game| game.in_play && !book.is_finished())
                .collect(),
            latest: book.played().rev().take(LATEST_GAMES).filter_map(find).collect(),
        };
        let run = LocalRun { id: TOURNAMENT_ID, book: &book, seconds_left: self.seconds_left(&book) };
        TournamentView::local(run, games, window, search, language)
    }

    /// At the mean speed since this process took the run up.
    fn seconds_left(&self, book: &Scorebook) -> Option<u64> {
        let [played, expected] = book.progress();
        let each = self.opened_at.elapsed().checked_div(played - self.played_before)?;
        (!book.is_finished()).then(|| (each * (expected - played)).as_secs())
    }

    pub(super) fn find(&self, number: u32) -> Result<StoredGame> {
        self.game(&self.book.lock(), number).ok_or_else(WebError::no_such_address)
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

pub async fn overview(
    gallery: Data<Gallery>,
    request: HttpRequest,
    window: Query<Window>,
    search: Query<Search>,
) -> Result {
    let language = Language::of(&request);
    gallery.render(
        language,
        "tournament.html",
        gallery.overview(window.whole(), &search, language).with_boards(),
    )
}

pub async fn games(gallery: Data<Gallery>, request: HttpRequest, query: Query<Selection>) -> Result {
    let (book, language) = (gallery.book.lock(), Language::of(&request));
    let is_wanted = |&number: &u32| {
        let Fixture { entrants, .. } = book.schedule().fixture(number);
        query.before.is_none_or(|before| number < before)
            && [query.a, query.b].iter().flatten().all(|entrant| entrants.contains(entrant))
    };
    let numbers = book.played().rev().filter(is_wanted).take(PAGE as usize + 1);
    let mut found: Vec<_> = numbers.filter_map(|number| gallery.game(&book, number)).collect();
    let next = last_before_more(&mut found).map(|last| page_before(&request, last.id));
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
    let mut values = replay::page(&stored.record(), Place::of(&stored), None, &moment, language);
    let book = gallery.book.lock();
    let sides = stored.names.each_ref().map(|name| json!({"name": name}));
    let limits = conditions::limits(&book.plan().conditions, language);
    merge(
        &mut values,
        json!({"summary": game::row(&stored, language), "sides": sides, "conditions": limits, "provenance": {"seed": book.plan().seed}, "has_more_at_end": true}),
    );
    gallery.render(language, "game.html", values)
}

pub async fn record(gallery: Data<Gallery>, number: Path<u32>, wanted: Query<FormatQuery>) -> Result {
    wanted.attach(&gallery.find(*number)?.record(), &format!("game-{number}"))
}
