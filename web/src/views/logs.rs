use arena_store::StoredGame;
use serde::Serialize;

#[derive(Serialize)]
pub struct LogView<'a> {
    name: &'a str,
    text: String,
}

/// Each side's log that is not empty, with the move's number before each line.
pub fn of(game: &StoredGame) -> Vec<LogView<'_>> {
    let views = (0..).zip(&game.names).map(|(side, name)| {
        let mut text = String::new();
        for note in game.transcript.notes.iter().filter(|note| note.ply % 2 == side) {
            text.extend(
                String::from_utf8_lossy(&note.log)
                    .lines()
                    .map(|line| format!("{:>3}  {line}\n", note.ply + 1)),
            );
        }
        LogView { name, text: text.replace('\0', "\u{fffd}") }
    });
    views.filter(|view| !view.text.is_empty()).collect()
}
