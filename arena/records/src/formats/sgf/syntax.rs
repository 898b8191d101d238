//! SGF's syntax. Nothing here fails or recurses, so one bad game never hides the next.

use crate::about;

pub(super) const ABOUT: [(&str, &str); 9] = [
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Token<'a> {
    Open,
    Close,
    Node,
    Name(&'a str),
    /// With its escapes.
    Value(&'a str),
    /// A character that has no place outside a value, or a value without an end.
    Stray,
}

/// Takes the next token, and returns it with the text from its start on.
pub(super) fn next<'a>(rest: &mut &'a str) -> Option<(Token<'a>, &'a str)> {
    let text = rest.trim_start();
    let (token, length) = match text.chars().next()? {
        '(' => (Token::Open, 1),
        ')' => (Token::Close, 1),
        ';' => (Token::Node, 1),
        '[' => {
            value_end(text).map_or((Token::Stray, text.len()), |end| (Token::Value(&text[1..end]), end + 1))
        }
        'a'..='z' | 'A'..='Z' => {
            let length = text.bytes().take_while(u8::is_ascii_alphanumeric).count();
            (Token::Name(&text[..length]), length)
        }
        other => (Token::Stray, other.len_utf8()),
    };
    *rest = &text[length..];
    Some((token, text))
}

fn value_end(text: &str) -> Option<usize> {
    let mut is_escaped = false;
    text.bytes().position(|byte| {
        let ends = byte == b']' && !is_escaped;
        is_escaped = byte == b'\\' && !is_escaped;
        ends
    })
}

/// Old files spell names out, as in `AddBlack`, where only the capitals count.
pub(super) fn name(written: &str) -> String {
    let capitals: String = written.chars().filter(|letter| !letter.is_ascii_lowercase()).collect();
    if written.len() <= 2 || capitals.is_empty() { written.to_ascii_uppercase() } else { capitals }
}

pub(super) fn unescape(value: &str) -> String {
    let mut letters = value.chars();
    let mut text = String::with_capacity(value.len());
    while let Some(letter) = letters.next() {
        text.extend(if letter == '\\' { letters.next().filter(|&next| next != '\n') } else { Some(letter) });
    }
    text
}

/// `;` is escaped too, so that no text looks like the start of a game.
pub(super) fn escape(text: &str) -> String {
    let text = text.replace(|letter: char| letter.is_control() && letter != '\n', " ");
    text.replace('\\', "\\\\").replace(']', "\\]").replace(';', "\\;")
}
