//! A bot's log is for its owner, and for the organizer of the tournament that it played in.

use arena_store::{Assignment, StoredGame, User};
use serde::Serialize;

pub struct LogAccess {
    by_entrant: Vec<bool>,
}

impl LogAccess {
    pub fn new(assignment: &Assignment, user: Option<&User>) -> LogAccess {
        let may_read = |owner_id| {
            user.is_some_and(|user| [owner_id, assignment.tournament.organizer_id].contains(&user.id))
        };
        LogAccess {
            by_entrant: assignment.entrants.iter().map(|entrant| may_read(entrant.bot.owner_id)).collect(),
        }
    }

    pub fn withhold(&self, game: &mut StoredGame) {
        game.transcript.notes.retain_mut(|note| {
            if !self.by_entrant[game.entrants[usize::from(note.ply % 2)]] {
                note.log.clear();
            }
            note.has_report() || !note.log.is_empty()
        });
    }
}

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
