use arena_text::pgn::{self, Token};

use crate::reading::draft::Draft;
use crate::reading::text;
use crate::{Expected, ReadCause, Remark, limits};

/// Adds the main line and its comments, and returns the result that closes it. The error has the text from its
/// place on.
pub(super) fn read<'a>(text: &'a str, draft: &mut Draft) -> Result<Option<&'a str>, (ReadCause, &'a str)> {
    let (mut closing, mut depth, mut variations) = (None, 0, 0);
    let mut tokens = pgn::tokens(text);
    while let Some((token, rest)) = tokens.next() {
        let here = |cause| (cause, rest);
        match token {
            Token::UnclosedComment => return Err(here(ReadCause::CutShort)),
            Token::VariationStart if depth == limits::DEPTH => return Err(here(ReadCause::TooDeep)),
            Token::VariationStart => (depth, variations) = (depth + 1, variations + 1),
            Token::VariationEnd if depth > 0 => depth -= 1,
            Token::Comment(_) | Token::Word(_) | Token::Tag(..) if depth > 0 => {}
            Token::MalformedTag
                if depth > 0
                    && let Some(after) = after_annotation(rest) =>
            {
                tokens = pgn::tokens(after)
            }
            Token::Comment(comment) => draft.comment(comment),
            Token::Word(word) if word.starts_with('$') => {}
            Token::Word(_) | Token::Tag(..) | Token::MalformedTag if closing.is_some() => {
                return Err(here(ReadCause::unreadable(rest, Expected::Nothing)));
            }
            Token::Word(word) if word == "*" || pgn::is_result(word) || text::score(word).is_some() => {
                closing = Some(word)
            }
            Token::Word(word) => text::moves(word).and_then(|moves| draft.extend(moves)).map_err(here)?,
            Token::VariationEnd | Token::Tag(..) | Token::MalformedTag => {
                return Err(here(ReadCause::unreadable(rest, Expected::Move)));
            }
        }
    }
    if depth > 0 {
        return Err((ReadCause::CutShort, text));
    }
    draft.remarks.extend((variations > 0).then_some(Remark::Variations { count: variations }));
    Ok(closing)
}

/// What follows a word such as `[+2]`. `None` for a tag that has lost its end, which is slow to find out again and again.
fn after_annotation(text: &str) -> Option<&str> {
    let is_tag = pgn::tag_name(text).is_some_and(|(_, rest)| rest.trim_start().starts_with('"'));
    (!is_tag)
        .then(|| text.trim_start_matches(|letter: char| !letter.is_whitespace() && !"{;()".contains(letter)))
}
