use arena_records::Record;
use arena_rules::Color;
use serde::Serialize;

#[derive(Serialize)]
pub struct LogView<'a> {
    name: &'a str,
    text: String,
}

/// Each side's log that is not empty, with the move's number before each line.
pub fn of(game: &Record) -> Vec<LogView<'_>> {
    let views = Color::BOTH.into_iter().zip(game.names()).map(|(side, name)| {
        let mut text = String::new();
        for note in game.transcript.notes.iter().filter(|note| game.player_at(note.ply.into()) == side) {
            text.extend(as_text(&note.log).lines().map(|line| format!("{:>3}  {line}\n", note.ply + 1)));
        }
        LogView { name, text }
    });
    views.filter(|view| !view.text.is_empty()).collect()
}

/// The log of the move that lost by a fault, which has any panic's message and the backtrace.
pub fn fault_log(game: &Record) -> Option<LogView<'_>> {
    let loser = game.player_at(game.transcript.moves.len());
    let (name, text) = (game.names()[loser.index()], as_text(game.transcript.final_log()));
    (!text.is_empty()).then_some(LogView { name, text })
}

pub fn as_text(log: &[u8]) -> String {
    String::from_utf8_lossy(log).replace('\0', "\u{fffd}")
}
