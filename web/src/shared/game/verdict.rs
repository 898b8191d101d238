use arena_records::Record;
use arena_referee::{Ending, GameResult, Verdict};
use arena_rules::{Color, Position, othello};
use serde_json::json;

use crate::shared::language::Language;

/// `None` without a result. Many files say who won, and not how.
pub fn of_record(record: &Record, end: &Position, language: Language) -> Option<String> {
    let result = record.result?;
    Some(match (record.ending, record.stated_score) {
        (Some(ending), _) => in_words(Verdict { result, ending }, record.reason.as_deref(), end, language),
        (None, Some([black, white])) => language.say(
            &format!("result-{result}"),
            json!({"how": format!("{}–{}", black.max(white), black.min(white))}),
        ),
        (None, None) => language.word(&format!("outcome-{result}")),
    })
}

/// Who won and how. `reason` is what a bot did, if it lost by a fault.
pub fn in_words(verdict: Verdict, reason: Option<&str>, end: &Position, language: Language) -> String {
    let Verdict { result, ending } = verdict;
    let mut discs = Color::BOTH.map(|color| end.count(color));
    discs.sort_unstable();
    let [fewer, more] = discs;
    let loser = language.word(if result == GameResult::Black { "white" } else { "black" });
    let how = match (ending, reason) {
        (_, Some(reason)) => language.say(
            "how-fault",
            json!({"loser": loser, "ending": language.word(&format!("ending-{ending}")), "deed": reason}),
        ),
        (Ending::Discs, _) if more + fewer == 64 => format!("{more}–{fewer}"),
        (Ending::Discs, _) => {
            let [won, lost] = othello::official_score([more, fewer]);
            language.say(
                "how-empties",
                json!({"score": format!("{won}–{lost}"), "discs": format!("{more}–{fewer}")}),
            )
        }
        (Ending::Resign | Ending::Abandoned | Ending::Time, _) => {
            language.say(&format!("how-{ending}"), json!({"loser": loser}))
        }
        (other, _) => language.word(&format!("ending-{other}")),
    };
    language.say(&format!("result-{result}"), json!({"how": how}))
}
