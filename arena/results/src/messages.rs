//! Errors and warnings about a file.

use std::collections::BTreeMap;
use std::fmt::Display;

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ResultsError(pub(crate) String);

pub(crate) fn at(line: usize, cause: impl Display) -> ResultsError {
    ResultsError(format!("line {line}: {cause}"))
}

/// For each remark, how many games it is about and the line of the first.
#[derive(Default)]
pub(crate) struct Remarks(BTreeMap<&'static str, (u64, usize)>);

impl Remarks {
    pub fn note(&mut self, remark: &'static str, line: usize) {
        self.0.entry(remark).or_insert((0, line)).0 += 1;
    }

    pub fn into_warnings(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(remark, (count, line))| match count {
            1 => format!("Line {line}: {remark}"),
            _ => format!("Line {line} and {} more: {remark}", count - 1),
        })
    }
}

/// A piece of the file, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("`{}…`", &text[..end]),
        None => format!("`{text}`"),
    }
}
