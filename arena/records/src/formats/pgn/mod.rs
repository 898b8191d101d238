//! PGN as Othello's programs write it, and as a tournament's export does, with its moves in a tag.

mod movetext;
mod write;

use std::collections::HashSet;

use arena_referee::GameResult;
use arena_rules::{Color, Game, parse_obf};
pub(crate) use write::write;

use crate::draft::{Draft, Rule};
use crate::problem::excerpt;
use crate::reading::Reader;
use crate::text::{self, LineCounter};
use crate::{Cause, Expected, Problem, Remark, Start, about, limits};

const ABOUT: [(&str, &str); 6] = [
    ("Event", about::EVENT),
    ("Site", about::PLACE),
    ("Date", about::DATE),
    ("Round", about::ROUND),
    ("BlackElo", about::BLACK_RATING),
    ("WhiteElo", about::WHITE_RATING),
];

pub(crate) fn begins_with_tag(line: &str) -> bool {
    tag(line.trim_start()).is_some()
}

/// The name of the tag that the text begins with, well formed or not, and what follows the name.
fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start_matches([' ', '\t']);
    let length = inside.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || byte == b'_').count();
    (length > 0).then(|| inside.split_at(length))
}

/// Its name, its value and what follows. Not every program escapes a quote, so only one before `]` ends the value.
fn tag(text: &str) -> Option<(&str, String, &str)> {
    let (name, rest) = tag_name(text)?;
    let inside = rest.trim_start().strip_prefix('"')?;
    let mut is_escaped = false;
    let (end, after) =
        inside.char_indices().take_while(|&(_, letter)| letter != '\n').find_map(|(at, letter)| {
            let may_end = letter == '"' && !is_escaped;
            is_escaped = letter == '\\' && !is_escaped;
            may_end.then(|| {
                inside[at + 1..].trim_start_matches([' ', '\t']).strip_prefix(']').map(|after| (at, after))
            })?
        })?;
    let parts = inside[..end].split("\\\\").map(|part| part.replace("\\\"", "\""));
    Some((name, parts.reduce(|value, part| value + "\\" + &part)?, after))
}

/// A game begins at a tag that follows moves, or that its game already has.
pub(crate) fn read(text: &str, reader: &mut Reader) -> Result<(), Problem> {
    let mut names = HashSet::new();
    let starts =
        text::lines(text).filter(|(_, line)| !line.trim().is_empty()).filter_map(|(offset, line)| {
            let Some((name, _)) = tag_name(line.trim_start()) else {
                if !line.starts_with(['%', ';']) {
                    names.clear();
                }
                return None;
            };
            if names.contains(name) || names.len() == limits::TITLE_LINES {
                names.clear();
            }
            names.insert(name);
            (names.len() == 1).then_some(offset)
        });
    let mut counter = LineCounter::new(text);
    text::pieces(text, starts).try_for_each(|game| {
        let line = counter.of(game);
        let draft = draft(game, reader.options.game, &mut counter);
        reader.add(Some(line), draft)
    })
}

fn draft(text: &str, asked: Option<Game>, counter: &mut LineCounter) -> Result<Draft, Problem> {
    let mut draft = Draft::new(Rule::Stated(asked.unwrap_or(Game::Othello)));
    let (mut rest, mut result, mut colors_are_named) = (text.trim_start(), String::new(), None);
    while rest.starts_with(['[', '%', ';']) {
        if !rest.starts_with('[') {
            rest = rest.trim_start_matches(|letter| letter != '\n').trim_start();
            continue;
        }
        let line = counter.of(rest);
        let (name, value, after) =
            tag(rest).ok_or_else(|| Cause::unreadable(rest, Expected::Tag).at(line))?;
        match name.to_ascii_lowercase().as_str() {
            "result" => result = value,
            "firstmover" => colors_are_named = Some(!value.trim().eq_ignore_ascii_case("white")),
            name => take_tag(name, value.trim(), &mut draft).map_err(|cause| cause.at(line))?,
        }
        rest = after.trim_start();
    }
    // For programs that rate chess, White is whoever moves first.
    if colors_are_named == Some(false) {
        std::mem::swap(&mut draft.record.black, &mut draft.record.white);
    }
    let closing = movetext::read(rest, &mut draft).map_err(|(cause, place)| cause.at(counter.of(place)))?;
    let result = closing.filter(|_| matches!(result.trim(), "" | "*" | "?")).unwrap_or(result.trim());
    add_result(result, colors_are_named.is_some(), &mut draft);
    Ok(draft)
}

fn take_tag(name: &str, value: &str, draft: &mut Draft) -> Result<(), Cause> {
    match name {
        "black" => draft.name(Color::Black, value),
        "white" => draft.name(Color::White, value),
        "variant" if value.is_empty() || value.eq_ignore_ascii_case("reversi") => {}
        "variant" => {
            draft.rule = Rule::Stated(value.parse().map_err(|_| Cause::OtherGame { name: excerpt(value) })?)
        }
        "size" | "boardsize" => draft.size(value, value)?,
        "fen" => {
            let position =
                Some(value).filter(|value| value.len() < 1000).and_then(|value| parse_obf(value).ok());
            let (position, to_move) = position.ok_or_else(|| Cause::unreadable(value, Expected::Position))?;
            draft.record.start = Some(Start::new(position.stones(), to_move));
        }
        "moves" => draft.extend(text::moves(value)?)?,
        "openingplies" => {
            draft.record.transcript.opening =
                value.parse().map_err(|_| Cause::unreadable(value, Expected::Number))?
        }
        "ending" => draft.record.ending = value.to_lowercase().parse().ok(),
        _ => draft.about_by(&ABOUT, name, value),
    }
    Ok(())
}

fn add_result(text: &str, is_order_known: bool, draft: &mut Draft) {
    let record = &mut draft.record;
    if let Some(score) = text::score(text) {
        record.result = Some(crate::record::result_of(score));
        // Beside an ending such as a resignation, this only says who won.
        let is_nominal = record.ending.is_some() && matches!(score, [64, 0] | [0, 64] | [32, 32]);
        record.stated_score = Some(score).filter(|_| !is_nominal);
        return;
    }
    record.result = Some(match text {
        "1-0" => GameResult::Black,
        "0-1" => GameResult::White,
        "1/2-1/2" | "½-½" => GameResult::Draw,
        _ => return draft.unread_result(text),
    });
    if !is_order_known && record.result != Some(GameResult::Draw) {
        draft.remarks.push(Remark::FirstScoreIsBlacks);
    }
}
