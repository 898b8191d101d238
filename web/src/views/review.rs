//! A game's review: its graph, its mistakes, and a sentence for each move.

use arena_records::Record;
use arena_records::review::{Mistake, Outlook};
use arena_rules::Color;
use arena_store::archive::{Review, ReviewStatus};
use serde_json::{Value, json};

use super::charts::height;
use super::frames::{Frame, FrameReview};
use super::moves::run_together;
use crate::language::{Language, key_of};

/// For `review` in `templates/replay-parts.html`. A finished one is also written into the frames.
pub fn show(record: &Record, review: &Review, frames: &mut [Frame], language: Language) -> Value {
    let Review { key, status, appraisals, .. } = review;
    if *status != ReviewStatus::Finished {
        return json!({"status": status, "key": key, "done": appraisals.len(), "count": frames.len() + 1});
    }
    let game = record.variant.game();
    let outlooks: Vec<_> =
        review.evaluations().map(|evaluation| Some(Outlook::of(game, evaluation?))).collect();
    for (frame, &outlook) in frames.iter_mut().zip(outlooks.iter().skip(1)) {
        frame.review = outlook.map(|outlook| FrameReview {
            sentence: in_words(outlook, language),
            gravity: None,
            better: None,
        });
    }
    let found = review.mistakes(record);
    let rows = found.iter().filter_map(|&Mistake { ply, color, gravity, better }| {
        let outlook = outlooks[ply + 1]?;
        let [before, after] = [outlooks[ply]?, outlook].map(|outlook| in_words(outlook, language));
        let values = json!({"better": better[0], "before": before, "after": after});
        let sentence = language.say(&key_of("review", gravity), values);
        frames[ply].review =
            Some(FrameReview { sentence, gravity: Some(gravity), better: better[0].point() });
        Some(json!({
            "number": ply + 1,
            "move": record.transcript.moves[ply],
            "color": color,
            "gravity": gravity,
            "better": better[0],
            "line": run_together(better),
            "y": height(outlook.lead()),
        }))
    });
    let shown = outlooks.iter().enumerate().filter_map(|(ply, &outlook)| Some((ply, outlook?)));
    let curve = shown.map(|(ply, outlook)| format!("{ply},{} ", height(outlook.lead())));
    json!({
        "status": status,
        "mistakes": rows.collect::<Vec<_>>(),
        "curve": curve.collect::<String>(),
        "withheld": outlooks.iter().filter(|outlook| outlook.is_none()).count(),
    })
}

fn in_words(outlook: Outlook, language: Language) -> String {
    let side = |is_black| language.word(if is_black { "black" } else { "white" });
    match outlook {
        Outlook::Discs(lead) if lead.abs() < 0.05 => language.word("outlook-even"),
        Outlook::Discs(lead) => {
            let discs = format!("{:.1}", lead.abs());
            language.say(
                "outlook-discs",
                json!({"color": side(lead > 0.0), "discs": discs.trim_end_matches(".0")}),
            )
        }
        Outlook::Chance(chance) if (chance - 0.5).abs() < 0.005 => language.word("outlook-even"),
        Outlook::Chance(chance) => {
            let percent = (100.0 * chance.max(1.0 - chance)).round().min(99.0) as i64;
            language.say("outlook-chance", json!({"color": side(chance > 0.5), "percent": percent}))
        }
        Outlook::Win { winner, moves } => {
            language.say("outlook-win", json!({"color": side(winner == Color::Black), "moves": moves}))
        }
    }
}
