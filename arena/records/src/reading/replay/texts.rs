//! The limits on a game's texts. They hold for every format, so no page or list has to guard against a huge one.

use crate::limits::{COMMENT_CHARS, DETAILS, LINE_CHARS};
use crate::reading::error::excerpt;
use crate::{ReadCause, Record};

pub(super) fn check(record: &Record) -> Result<(), ReadCause> {
    if record.about.len() > DETAILS {
        return Err(ReadCause::ManyDetails { most: DETAILS });
    }
    let details = record.about.iter().flat_map(|(key, value)| [key.as_str(), value]);
    let is_long = |line: &&str| line.len() > LINE_CHARS && line.chars().count() > LINE_CHARS;
    if let Some(line) = record.names().into_iter().chain(details).find(is_long) {
        return Err(ReadCause::LongText { text: excerpt(line), most: LINE_CHARS });
    }
    let comments = record.comments.iter().map(|comment| &comment.text).chain(&record.reason);
    let logs = record.transcript.notes.iter().map(|note| String::from_utf8_lossy(&note.log).chars().count());
    if comments.map(|text| text.chars().count()).chain(logs).sum::<usize>() > COMMENT_CHARS {
        return Err(ReadCause::LongComments { most: COMMENT_CHARS });
    }
    Ok(())
}
