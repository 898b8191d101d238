//! What is known of each move, in words.

use arena_records::{Record, Swap2Report};
use arena_rules::Move;
use serde_json::json;

use crate::records::players::names;
use crate::shared::language::{Language, key_of};
use crate::shared::quantities;

/// Its time, and what a bot reported.
pub fn detail(record: &Record, ply: usize, language: Language) -> Option<String> {
    let transcript = &record.transcript;
    if transcript.moves[ply] == Move::Pass {
        return Some(language.word("move-forced-pass"));
    }
    let placer = transcript.swap2_turn_at(ply).map(|turn| turn.by);
    let origin = match placer {
        _ if ply < usize::from(transcript.opening) => Some(language.word("move-given")),
        Some(by) => Some(language.say("move-placed", json!({"name": names(record, language)[by.index()]}))),
        None => None,
    };
    let time = transcript.micros.get(ply).filter(|&&micros| micros > 0 || origin.is_none());
    let mut parts = Vec::from_iter(origin);
    parts.extend(time.map(|&micros| quantities::time(micros.into())));
    if let Some(note) = transcript.note_at(ply) {
        let say = |key, value: String| language.say(key, json!({"value": value}));
        parts.extend(note.evaluation.map(|evaluation| say("move-evaluation", format!("{evaluation:+}"))));
        parts.extend(note.depth.map(|depth| say("move-depth", depth.to_string())));
        parts.extend((!note.line.is_empty()).then(|| say("move-line", listed(&note.line))));
    }
    (!parts.is_empty()).then(|| parts.join(" · "))
}

/// A line for each answer in Swap2, and one for the question that has none.
pub fn swap2_lines(record: &Record, language: Language) -> Vec<String> {
    let (transcript, names) = (&record.transcript, names(record, language));
    let answers = transcript.swap2_turns().map(|Swap2Report { by, turn, stones, .. }| {
        let values = json!({"name": names[by.index()], "stones": listed(stones)});
        let answer = language.say(&key_of("swap2-told", turn.answer), values);
        match turn.micros {
            _ if turn.by_default => format!("{answer} · {}", language.word("swap2-by-default")),
            // People's answers are not timed apart from their moves.
            0 => answer,
            micros => format!("{answer} · {}", quantities::time(micros.into())),
        }
    });
    let asked = &names[transcript.player_at(transcript.moves.len()).index()];
    let key = if record.result.is_some() { "swap2-unanswered" } else { "swap2-asked" };
    answers.chain(transcript.is_in_swap2().then(|| language.say(key, json!({"name": asked})))).collect()
}

pub fn listed(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(" ")
}

/// As an address has them: run together, and without passes.
pub fn run_together(moves: &[Move]) -> String {
    moves.iter().filter_map(|entry| entry.point()).map(|point| point.to_string()).collect()
}
