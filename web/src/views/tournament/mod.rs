//! A tournament's page, on a server or for a run on this machine, and its line in a list.

mod cross;
mod ranking;
mod rounds;
mod sources;
mod sprt;
mod window;

use arena_rules::{Position, Variant};
use arena_store::{StoredGame, Tournament};
use arena_tournaments::{Conditions, Format, OpeningResults};
use serde::Serialize;
use serde_json::{Value, json};

use sources::Sources;
pub use sources::{Games, LocalRun};
pub use window::{Search, Window};

use super::board::BoardView;
use super::{conditions, game, standings};
use crate::language::Language;
use crate::page::merge;

pub const LATEST_GAMES: usize = 10;
/// On the wall.
pub const BOARDS: usize = 4;
const OPENINGS: usize = 10;

/// The lines of a list of tournaments.
pub fn rows(tournaments: &[Tournament], language: Language) -> Vec<Value> {
    tournaments.iter().map(|tournament| row(tournament, language)).collect()
}

pub fn row(tournament: &Tournament, language: Language) -> Value {
    let mut row = json!(tournament);
    merge(&mut row, in_words(&tournament.conditions, tournament.format, tournament.seconds_left, language));
    merge(
        &mut row,
        json!({"shows_games": tournament.shows_games(), "shows_seed": tournament.shown_seed.is_some(), "table": tournament.pool_id}),
    );
    row
}

fn in_words(conditions: &Conditions, format: Format, seconds_left: Option<u64>, language: Language) -> Value {
    json!({
        "game": conditions.variant.game(),
        "variant": conditions::variant(conditions.variant, language),
        "conditions": conditions::limits(conditions, language),
        "system": language.word(&format!("system-{}", format.name())),
        "time_left": seconds_left.map(|seconds| rough_span(seconds, language)),
    })
}

/// No finer than an estimate deserves.
fn rough_span(seconds: u64, language: Language) -> String {
    let (unit, count) = match seconds {
        ..=55 => ("seconds", seconds.max(1).next_multiple_of(5)),
        56..5400 => ("minutes", (seconds + 30) / 60),
        5400..172_800 => ("hours", (seconds + 1800) / 3600),
        _ => ("days", (seconds + 43_200) / 86_400),
    };
    language.say(&format!("span-{unit}"), json!({"count": count}))
}

/// All that changes while a tournament runs.
pub struct TournamentView {
    pub values: Value,
    window: Window,
    games: Games,
    variant: Variant,
    language: Language,
}

/// What a page's script needs besides the parts. `static/types.js` mirrors this.
#[derive(Clone, Default, PartialEq, Serialize)]
pub struct Head {
    pub is_finished: bool,
    pub round: u64,
    /// The ids of the games for the wall.
    pub in_play: Vec<i64>,
    pub latest: Vec<i64>,
}

impl TournamentView {
    fn new(sources: Sources<'_>, games: Games, window: Window, search: &Search, language: Language) -> Self {
        let window = window.marking(search, sources.standings);
        let mut values = json!({"tournament": sources.tournament, "window": window.query()});
        merge(&mut values, ranking::values(&sources, window));
        if !window.brief {
            let details = json!({
                "sought": search.text(),
                "is_found": search.entrant_in(sources.standings).is_some(),
                "cross": cross::table(&sources, window),
                "rounds": rounds::values(&sources, window, language),
                "duel": sprt::duel(sources.standings),
                "sprt": sources.standings.sprt.as_ref().map(sprt::test),
                "openings": openings(&sources.openings, window),
                "nights": rows(&sources.nights, language),
                "latest": game::rows(&games.latest, language),
            });
            merge(&mut values, details);
        }
        TournamentView { values, window, games, variant: sources.variant, language }
    }

    /// Each has the template `part-NAME.html`.
    pub fn part_names(&self) -> &'static [&'static str] {
        match self.window.brief {
            true => &["progress", "leaders"],
            false => &[
                "progress",
                "situation",
                "duel",
                "rounds",
                "standings",
                "cross",
                "colors",
                "latest",
                "facts",
            ],
        }
    }

    pub fn head(&self) -> Head {
        let ids =
            |games: &[StoredGame]| games.iter().take(self.window.boards()).map(|game| game.id).collect();
        let tournament = &self.values["tournament"];
        Head {
            is_finished: tournament["status"] == "finished" || tournament["status"] == "cancelled",
            round: tournament["round"].as_u64().unwrap_or(0),
            in_play: ids(&self.games.in_play),
            latest: ids(&self.games.latest),
        }
    }

    /// The values, with boards that show games in play, then the latest finished, then the start.
    pub fn with_boards(mut self) -> Value {
        let games = self.games.in_play.iter().chain(&self.games.latest);
        let empty = json!({"game": null, "board": BoardView::new(&Position::new(self.variant), &[])});
        let boards =
            games.map(|game| game::viewer(game, None, self.language)).chain(std::iter::repeat(empty));
        self.values["boards"] = boards.take(self.window.boards()).collect();
        self.values
    }
}

/// `found` has one more than is shown, if more follow.
fn openings(found: &[OpeningResults], window: Window) -> Value {
    let shown = &found[..found.len().min(OPENINGS)];
    let rows = shown.iter().map(|opening| {
        let split = standings::color_split(opening.results_by_color);
        json!({"moves": opening.moves, "first_game": opening.first_game, "by_color": split})
    });
    let link = |openings| format!("{}#colors", Window { openings, ..window }.query());
    json!({
        "rows": rows.collect::<Vec<_>>(),
        "first": window.openings.map(|_| link(None)),
        "next": shown.last().filter(|_| found.len() > OPENINGS).map(|last| link(Some(last.first_game))),
    })
}
