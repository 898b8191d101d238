//! The tokens of PGN, whatever game it holds.

use std::borrow::Cow;

#[derive(Debug, PartialEq, Eq)]
pub enum Token<'a> {
    /// Its name and its value.
    Tag(&'a str, Cow<'a, str>),
    /// What stands between braces. Comments that run to the end of their line are skipped.
    Comment(&'a str),
    VariationStart,
    VariationEnd,
    /// A move, a move number, an annotation or a result.
    Word(&'a str),
    /// No token follows either of these.
    MalformedTag,
    UnclosedComment,
}

/// Each token, with the text from its start on.
pub fn tokens(mut rest: &str) -> impl Iterator<Item = (Token<'_>, &str)> {
    std::iter::from_fn(move || {
        let mut text = rest.trim_start();
        while text.starts_with([';', '%']) {
            text = text.split_once('\n')?.1.trim_start();
        }
        let token;
        (token, rest) = match text.as_bytes().first()? {
            b'[' => tag(text).unwrap_or((Token::MalformedTag, "")),
            b'{' => match text[1..].split_once('}') {
                Some((comment, after)) => (Token::Comment(comment), after),
                None => (Token::UnclosedComment, ""),
            },
            b'(' => (Token::VariationStart, &text[1..]),
            b')' => (Token::VariationEnd, &text[1..]),
            _ => {
                let ends =
                    |letter: char| letter.is_whitespace() || matches!(letter, '[' | '{' | ';' | '(' | ')');
                let (word, after) = text.split_at(text.find(ends).unwrap_or(text.len()));
                (Token::Word(word), after)
            }
        };
        Some((token, text))
    })
}

/// Whether the word is a win or a draw as chess writes it.
pub fn is_result(word: &str) -> bool {
    matches!(word, "1-0" | "0-1" | "1/2-1/2" | "½-½")
}

pub fn begins_with_tag(line: &str) -> bool {
    tag(line.trim_start()).is_some()
}

/// The name of the tag that the text begins with, well formed or not, and what follows the name.
pub fn tag_name(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let length =
        inside.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(inside.len());
    (length > 0).then(|| inside.split_at(length))
}

/// With what follows it. Not every program escapes a quote, so only one before `]` ends the value.
fn tag(text: &str) -> Option<(Token<'_>, &str)> {
    let (name, rest) = tag_name(text)?;
    let inside = rest.trim_start().strip_prefix('"')?;
    let mut is_escaped = false;
    let (value, after) =
        inside.bytes().take_while(|&byte| byte != b'\n').enumerate().find_map(|(at, byte)| {
            let may_end = byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
            let after =
                may_end.then(|| inside[at + 1..].trim_start_matches([' ', '\t']))?.strip_prefix(']')?;
            Some((&inside[..at], after))
        })?;
    Some((Token::Tag(name, unescape(value)), after))
}

fn unescape(value: &str) -> Cow<'_, str> {
    if !value.contains('\\') {
        return value.into();
    }
    value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\").into()
}

#[test]
fn every_kind_of_token_is_told_apart() {
    use Token::*;
    let all = |text| tokens(text).map(|(token, _)| token).collect::<Vec<_>>();
    assert_eq!(
        all("% a\n[ A \"\\\"b\\\\\" ][B \"say \"c\"\"]1.f5{[d]}(d6;e\n)1-0;f"),
        [
            Tag("A", "\"b\\".into()),
            Tag("B", "say \"c\"".into()),
            Word("1.f5"),
            Comment("[d]"),
            VariationStart,
            Word("d6"),
            VariationEnd,
            Word("1-0")
        ]
    );
    assert_eq!([all("[A \"b\n\"] f5"), all("{ f5")], [[MalformedTag], [UnclosedComment]]);
}
