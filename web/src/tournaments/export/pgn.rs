//! PGN for BayesElo and Ordo. They take White to move first, so `White` is whoever had the black stones.

use arena_referee::{GameResult, Verdict};
use arena_store::{StoredGame, TournamentGame};

/// The moves are in a tag, since no reader of PGN would take them for chess.
pub fn game(game: &StoredGame, venue: &TournamentGame, verdict: Verdict, origin: &str) -> String {
    let (variant, transcript) = (venue.conditions.variant, &game.transcript);
    let result = match verdict.result {
        GameResult::Black => "1-0",
        GameResult::White => "0-1",
        GameResult::Draw => "1/2-1/2",
    };
    let moves: Vec<_> = transcript.moves.iter().map(ToString::to_string).collect();
    let date = game.finished_at.map(|at| at.date_naive().to_string().replace('-', "."));
    let tags: [(&str, &str); _] = [
        ("Event", &venue.tournament_name),
        ("Site", &format!("{origin}/games/{}", game.id)),
        ("Date", date.as_deref().unwrap_or("????.??.??")),
        ("Round", &game.number.to_string()),
        ("White", &game.names[0]),
        ("Black", &game.names[1]),
        ("Result", result),
        ("FirstMover", "White"),
        ("Variant", variant.game().name()),
        ("Size", &variant.size().to_string()),
        ("TimeControl", &venue.conditions.to_string()),
        ("Ending", &verdict.ending.to_string()),
        ("OpeningPlies", &transcript.opening.to_string()),
        ("Moves", &moves.join(" ")),
    ];
    let tags: String = tags.map(|(name, value)| format!("[{name} \"{}\"]\n", plain(value))).concat();
    format!("{tags}\n{result}\n\n")
}

/// Ordo knows no escapes, and finds `[White "` anywhere in a line.
fn plain(text: &str) -> String {
    let harmless = |letter| match letter {
        '"' => '\'',
        '\\' => '/',
        '[' => '(',
        ']' => ')',
        _ if char::is_control(letter) => ' ',
        _ => letter,
    };
    text.chars().map(harmless).collect()
}

#[test]
fn no_text_ends_its_tag_or_passes_for_another() {
    assert_eq!(plain("杯\"]\n[Result \\"), "杯') (Result /");
}
