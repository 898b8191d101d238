//! Finding the games in a JSON text without building them, so that each is read, or refused, by itself.

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Deserializer;

use crate::{Expected, ReadCause, limits};

/// With the text from its place on.
pub(super) type ErrorAt<'a> = (ReadCause, &'a str);

/// Takes one value, and returns its text.
pub(super) fn value<'a>(rest: &mut &'a str) -> Result<&'a str, ErrorAt<'a>> {
    let text = rest.trim_start();
    let mut values = Deserializer::from_str(text).into_iter::<IgnoredAny>();
    match values.next() {
        Some(Ok(_)) => {
            let value;
            (value, *rest) = text.split_at(values.byte_offset());
            Ok(value)
        }
        Some(Err(error)) if !error.is_eof() => {
            let line = arena_text::lines(text).nth(error.line().saturating_sub(1));
            Err((cause(&error), line.map_or(text, |(_, line)| line)))
        }
        _ => Err((ReadCause::CutShort, text)),
    }
}

fn take(rest: &mut &str, mark: char) -> bool {
    rest.trim_start().strip_prefix(mark).map(|after| *rest = after).is_some()
}

fn expect<'a>(rest: &mut &'a str, mark: char) -> Result<(), ErrorAt<'a>> {
    match (take(rest, mark), rest.trim_start()) {
        (true, _) => Ok(()),
        (false, end @ "") => Err((ReadCause::CutShort, end)),
        (false, other) => Err((ReadCause::unreadable(other, Expected::Json), other)),
    }
}

/// Takes an array or an object, of which `item` takes each element or member.
pub(super) fn items<'a>(
    rest: &mut &'a str,
    [open, close]: [char; 2],
    mut item: impl FnMut(&mut &'a str) -> Result<(), ErrorAt<'a>>,
) -> Result<(), ErrorAt<'a>> {
    expect(rest, open)?;
    while !take(rest, close) {
        item(rest)?;
        if !take(rest, ',') {
            return expect(rest, close);
        }
    }
    Ok(())
}

/// Takes an object. `member` gets each key, without its quotes, and takes its value.
pub(super) fn members<'a>(
    rest: &mut &'a str,
    mut member: impl FnMut(&'a str, &mut &'a str) -> Result<(), ErrorAt<'a>>,
) -> Result<(), ErrorAt<'a>> {
    items(rest, ['{', '}'], |rest| {
        let key = value(rest)?;
        expect(rest, ':')?;
        member(key.trim_matches('"'), rest)
    })
}

pub(super) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, ReadCause> {
    if text.len() > limits::JSON_GAME_BYTES || has_more_values(text, limits::JSON_VALUES) {
        return Err(ReadCause::TooLong);
    }
    serde_json::from_str(text).map_err(|error| cause(&error))
}

/// Without serde's line and column, which count from the start of the game.
pub(super) fn cause(error: &serde_json::Error) -> ReadCause {
    let text = error.to_string();
    let detail =
        text.rsplit_once(" at line ").map_or(text.as_str(), |(detail, _)| detail).chars().take(200).collect();
    if error.is_eof() { ReadCause::CutShort } else { ReadCause::Json { detail } }
}

/// Told by the commas and opening brackets outside strings, before any value is built.
fn has_more_values(text: &str, most: usize) -> bool {
    let (mut is_quoted, mut is_escaped) = (false, false);
    let mut marks = text.bytes().filter(|&byte| {
        is_quoted ^= byte == b'"' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        !is_quoted && matches!(byte, b',' | b'[' | b'{')
    });
    text.len() > most && marks.nth(most).is_some()
}
