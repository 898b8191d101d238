use crate::draft::Draft;
use crate::{Cause, Expected, Remark, limits, text};

/// Adds the main line and its comments, and returns the result that closes it. The error has the text from its
/// place on.
pub(super) fn read<'a>(text: &'a str, draft: &mut Draft) -> Result<Option<&'a str>, (Cause, &'a str)> {
    let (mut rest, mut closing) = (text.trim_start(), None);
    let (mut depth, mut variations) = (0, 0);
    while let Some(first) = rest.chars().next() {
        let here = |cause| (cause, rest);
        let after = match first {
            '{' => {
                let (comment, after) = rest[1..].split_once('}').ok_or(here(Cause::CutShort))?;
                if depth == 0 {
                    draft.comment(comment);
                }
                after
            }
            ';' | '%' => rest.trim_start_matches(|letter| letter != '\n'),
            '(' if depth == limits::DEPTH => return Err(here(Cause::TooDeep)),
            '(' => {
                (depth, variations) = (depth + 1, variations + 1);
                &rest[1..]
            }
            ')' => {
                depth = depth.checked_sub(1).ok_or_else(|| here(Cause::unreadable(rest, Expected::Move)))?;
                &rest[1..]
            }
            _ => {
                let end = rest.find(|letter: char| letter.is_whitespace() || "{;()".contains(letter));
                let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                match word {
                    _ if depth > 0 || word.starts_with('$') => {}
                    _ if closing.is_some() => return Err(here(Cause::unreadable(rest, Expected::Nothing))),
                    "*" | "1-0" | "0-1" | "1/2-1/2" | "½-½" => closing = Some(word),
                    _ if text::score(word).is_some() => closing = Some(word),
                    _ => text::moves(word).and_then(|moves| draft.extend(moves)).map_err(here)?,
                }
                after
            }
        };
        rest = after.trim_start();
    }
    if depth > 0 {
        return Err((Cause::CutShort, text));
    }
    draft.remarks.extend((variations > 0).then_some(Remark::Variations { count: variations }));
    Ok(closing)
}
