//! Games and tournaments as lines of a list, for `templates/shared/components/lists.html`.

use arena_store::{StoredGame, Tournament, Venue};
use arena_tournaments::{Conditions, TournamentFormat};
use serde_json::{Value, json};

use super::game::conditions;
use super::language::Language;
use super::templates::merge;

/// The lines of a list of games.
pub fn game_rows(games: &[StoredGame], language: Language) -> Vec<Value> {
    games.iter().map(|game| game_row(game, language)).collect()
}

pub fn game_row(game: &StoredGame, language: Language) -> Value {
    json!({
        "id": game.id,
        "names": game.names,
        "tournament": game.in_tournament().map(|game| json!({"id": game.tournament_id, "name": game.tournament_name})),
        "is_rated": matches!(&game.venue, Venue::Table(game) if game.settings.is_rated),
        "variant": conditions::variant(game.variant(), language),
        "moves": game.transcript.moves.len(),
        "result": game.verdict.map(|verdict| verdict.result),
        "ending": game.verdict.map(|verdict| verdict.ending),
        "finished_at": game.finished_at,
    })
}

/// The lines of a list of tournaments.
pub fn tournament_rows(tournaments: &[Tournament], language: Language) -> Vec<Value> {
    tournaments.iter().map(|tournament| tournament_row(tournament, language)).collect()
}

pub fn tournament_row(tournament: &Tournament, language: Language) -> Value {
    let Tournament { conditions, format, seconds_left, .. } = tournament;
    let mut row = json!(tournament);
    merge(&mut row, tournament_terms(conditions, *format, *seconds_left, language));
    row["is_early"] = tournament.is_early().into();
    row["shows_games"] = tournament.shows_games().into();
    row["shows_seed"] = tournament.shown_seed.is_some().into();
    row["table"] = tournament.pool_id.into();
    row
}

pub fn tournament_terms(
    conditions: &Conditions,
    format: TournamentFormat,
    seconds_left: Option<u64>,
    language: Language,
) -> Value {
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
