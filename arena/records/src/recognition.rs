//! Telling a text's format by its content.

use crate::formats::{csv, ggf, pgn, psq, sgf};
use crate::{Format, limits, text};

/// The first line that only one format could have decides, so a title may come before it. Any other text is
/// tried as move lists.
pub(crate) fn recognise(text: &str) -> Format {
    let start = text.trim_start();
    let object = start.strip_prefix('[').unwrap_or(start).trim_start().strip_prefix('{');
    if object.is_some_and(|inside| inside.trim_start().starts_with('"')) {
        return Format::Json;
    }
    let mut lines = text::lines(text).filter(|(_, line)| !line.trim().is_empty()).take(limits::TITLE_LINES);
    let marked = lines.find_map(|(offset, line)| {
        let tree =
            line.match_indices('(').map(|(at, _)| &text[offset + at..]).find(|rest| sgf::opens_tree(rest));
        match tree {
            _ if psq::is_header(line) => Some(Format::Psq),
            _ if pgn::begins_with_tag(line) => Some(Format::Pgn),
            Some(tree) if ggf::is_ggf(tree) => Some(Format::Ggf),
            Some(_) => Some(Format::Sgf),
            None => csv::delimiter(line).map(|_| Format::Csv),
        }
    });
    marked.unwrap_or(if start.lines().next().is_some_and(psq::is_move) { Format::Psq } else { Format::Pos })
}
