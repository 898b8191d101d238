//! The Smart Game Format, for Gomoku and Renju. Of each tree, the main line is read.

mod game;
mod tokens;
mod write;

use game::MainLine;
use tokens::Token;
pub(crate) use write::write;

use crate::reading::Reader;
use crate::text::{self, LineCounter, strip_prefix_in_any_case};
use crate::{Cause, Expected, Problem, about, limits};

const ABOUT: [(&str, &str); 9] = [
    ("EV", about::EVENT),
    ("RO", about::ROUND),
    ("DT", about::DATE),
    ("PC", about::PLACE),
    ("GN", about::TITLE),
    ("BR", about::BLACK_RATING),
    ("WR", about::WHITE_RATING),
    ("SO", about::SOURCE),
    ("CP", about::COPYRIGHT),
];

fn first_node(text: &str) -> Option<&str> {
    Some(text.strip_prefix('(')?.trim_start().strip_prefix(';')?.trim_start())
}

pub(crate) fn opens_tree(text: &str) -> bool {
    first_node(text).is_some()
}

/// With a property that only a game's first node has.
fn opens_game(text: &str) -> bool {
    let is_root = |node| {
        ["GM[", "FF[", "SZ[", "CA[", "AP["].iter().any(|name| strip_prefix_in_any_case(node, name).is_some())
    };
    first_node(text).is_some_and(is_root)
}

/// The text is first cut where a game plainly begins. A game that lacks a bracket then ends there, and does not
/// take the next for one of its variations.
pub(crate) fn read(text: &str, reader: &mut Reader) -> Result<(), Problem> {
    let games =
        text.match_indices('(').map(|(offset, _)| offset).filter(|&offset| opens_game(&text[offset..]));
    let mut counter = LineCounter::new(text);
    for mut rest in text::pieces(text, [0].into_iter().chain(games)) {
        let before = take_gap(&mut rest).trim_start();
        if before.contains(";B[") {
            reader.add(Some(counter.of(before)), Err(Cause::CutShort))?;
        }
        while !rest.is_empty() {
            let (start, tree) = (rest, tree(&mut rest));
            // A bracket too many ends a tree early, and leaves its other moves outside.
            let gap = take_gap(&mut rest);
            let stray =
                gap.contains('[').then(|| (Cause::unreadable(gap, Expected::Nothing), gap.trim_start()));
            let line = counter.of(start);
            let draft = tree.and_then(|draft| stray.map_or(Ok(draft), Err));
            let is_asked = reader.options.game.is_some();
            let draft = draft.map_err(|(cause, place)| cause.at(counter.of(place)));
            reader.add(Some(line), draft.and_then(|game| Ok(game.finish(is_asked)?)))?;
        }
    }
    Ok(())
}

/// Takes what comes before the next tree.
fn take_gap<'a>(rest: &mut &'a str) -> &'a str {
    let next = rest.match_indices('(').map(|(offset, _)| offset).find(|&offset| opens_tree(&rest[offset..]));
    let gap;
    (gap, *rest) = rest.split_at(next.unwrap_or(rest.len()));
    gap
}

/// Takes a whole tree, even a bad one. The error has the text from its place on.
fn tree<'a>(rest: &mut &'a str) -> Result<MainLine, (Cause, &'a str)> {
    let start = *rest;
    let (mut game, mut failure) = (MainLine::default(), None);
    let (mut depth, mut is_main, mut name, mut awaits_value) = (0, true, String::new(), None);
    while let Some((token, here)) = tokens::next(rest) {
        let unread = |text| Err((Cause::unreadable(text, Expected::Property), text));
        let bare_name = awaits_value.take().filter(|_| !matches!(token, Token::Value(_)));
        let step = match token {
            Token::Open => {
                depth += 1;
                game.variations += usize::from(!is_main);
                if depth > limits::DEPTH { Err((Cause::TooDeep, start)) } else { Ok(()) }
            }
            Token::Close => {
                (depth, is_main) = (depth - 1, false);
                Ok(())
            }
            Token::Node => {
                game.begin_node();
                Ok(())
            }
            Token::Name(written) => {
                (name, awaits_value) = (tokens::name(written), Some(here));
                Ok(())
            }
            Token::Value(_) if !is_main || failure.is_some() => Ok(()),
            Token::Value(value) if !name.is_empty() => {
                game.take(&name, &tokens::unescape(value)).map_err(|cause| (cause, here))
            }
            Token::Stray if rest.is_empty() => break,
            Token::Value(_) | Token::Stray if failure.is_none() => unread(here),
            Token::Value(_) | Token::Stray => Ok(()),
        };
        if !matches!(token, Token::Name(_) | Token::Value(_)) {
            name.clear();
        }
        failure = failure.or_else(|| bare_name.map_or(step, unread).err());
        if depth == 0 {
            return failure.map_or(Ok(game), Err);
        }
    }
    *rest = &rest[rest.len()..];
    Err(failure.unwrap_or((Cause::CutShort, start)))
}
