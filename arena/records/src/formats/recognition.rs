//! Telling a text's format by its content.

use arena_text::{first_lines, pgn};

use super::{csv, ggf, psq, sgf};
use crate::RecordFormat;

/// The first line that only one format could have decides, so a title may come before it. Any other text is
/// tried as move lists.
pub(crate) fn recognise(text: &str) -> RecordFormat {
    let start = text.trim_start();
    let object = start.strip_prefix('[').unwrap_or(start).trim_start().strip_prefix('{');
    if object.is_some_and(|inside| inside.trim_start().starts_with('"')) {
        return RecordFormat::Json;
    }
    let marked = first_lines(text).find_map(|(offset, line)| {
        let tree =
            line.match_indices('(').map(|(at, _)| &text[offset + at..]).find(|rest| sgf::opens_tree(rest));
        match tree {
            _ if psq::is_header(line) => Some(RecordFormat::Psq),
            _ if pgn::begins_with_tag(line) => Some(RecordFormat::Pgn),
            Some(tree) if ggf::is_ggf(tree) => Some(RecordFormat::Ggf),
            Some(_) => Some(RecordFormat::Sgf),
            None => csv::is_header(line).then_some(RecordFormat::Csv),
        }
    });
    marked.unwrap_or(if start.lines().next().is_some_and(psq::is_move) {
        RecordFormat::Psq
    } else {
        RecordFormat::Pos
    })
}
