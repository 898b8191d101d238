//! What a format has no place for.

use serde::Serialize;

use crate::{Assumed, Format, Note, Options, Record, read, write};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub enum Loss {
    #[error("the rule")]
    Rule,
    #[error("the board's size")]
    Size,
    #[error("names")]
    Names,
    #[error("the result")]
    Result,
    #[error("the ending")]
    Ending,
    #[error("clocks")]
    Clocks,
    #[error("times")]
    Times,
    #[error("the opening's length")]
    Opening,
    #[error("Swap2's choices")]
    Swap2,
    #[error("evaluations")]
    Evaluations,
    #[error("depths, lines and logs")]
    Reports,
    #[error("comments")]
    Comments,
    #[error("details such as the event")]
    About,
}

/// Found by writing the game and reading it again, so the list cannot drift from the formats. A time that is
/// rounded, or a text with a character replaced, is not lost.
pub fn losses(record: &Record, format: Format) -> Vec<Loss> {
    let Some(text) = write([record], format).ok().filter(|_| format != Format::Json) else {
        return Vec::new();
    };
    let open = |options| Some(read(text.as_bytes(), &options).ok()?.games.pop()?.record);
    let told = Options {
        game: Some(record.variant.game()),
        size: Some(record.variant.size()),
        ..Options::default()
    };
    let (untold, Some(copy)) = (open(Options::default()), open(told)) else { return Vec::new() };
    let has_to_assume = |what| {
        !record.assumed.contains(&what) && untold.as_ref().is_none_or(|copy| copy.assumed.contains(&what))
    };
    let lacks = |has: &dyn Fn(&Record) -> bool| has(record) && !has(&copy);
    let lacks_note = |has: fn(&Note) -> bool| lacks(&|game| game.transcript.notes.iter().any(has));
    let lost = [
        (Loss::Rule, has_to_assume(Assumed::Game)),
        (Loss::Size, has_to_assume(Assumed::Size)),
        (Loss::Names, lacks(&|game| !game.black.is_empty() || !game.white.is_empty())),
        (Loss::Result, record.result != copy.result),
        (Loss::Ending, lacks(&|game| game.ending == record.ending) || lacks(&|game| game.reason.is_some())),
        (Loss::Clocks, record.clocks != copy.clocks),
        (Loss::Times, lacks(&|game| game.transcript.micros.iter().any(|&micros| micros > 0))),
        (Loss::Opening, lacks(&|game| game.transcript.opening > 0)),
        (Loss::Swap2, lacks(&|game| game.transcript.swap2.is_some())),
        (Loss::Evaluations, lacks_note(|note| note.evaluation.is_some())),
        (
            Loss::Reports,
            lacks_note(|note| note.depth.is_some() || !note.line.is_empty() || !note.log.is_empty()),
        ),
        (Loss::Comments, lacks(&|game| !game.comments.is_empty())),
        (Loss::About, record.about.keys().any(|key| !copy.about.contains_key(key))),
    ];
    lost.into_iter().filter_map(|(loss, is_lost)| is_lost.then_some(loss)).collect()
}
