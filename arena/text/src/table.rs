//! Tables as spreadsheets save them: with any usual separator, and perhaps a title above the header.

use std::io::{Read, Take};

use csv::{ReaderBuilder, StringRecord};

use crate::lines::{LineCounter, first_lines};

pub const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
/// A row's cells take many times the memory of their text.
pub const ROW_BYTES: usize = 1 << 20;
/// How much of a row is looked at to tell whether it is the header.
const HEADER_BYTES: usize = 64 << 10;

/// The rows from the header on, read one at a time.
pub struct Table<'a> {
    body: &'a str,
    reader: csv::Reader<Take<&'a [u8]>>,
    counter: LineCounter<'a>,
    row: Row<'a>,
}

#[derive(Clone, Debug, Default)]
pub struct Row<'a> {
    /// Where it begins, from 1.
    pub line: usize,
    /// As it is written.
    pub text: &'a str,
    cells: StringRecord,
}

#[derive(Debug, PartialEq, Eq)]
pub struct RowTooLong {
    pub line: usize,
}

impl<'a> Table<'a> {
    /// The first row that `header` accepts, and the table that begins with that row. The separator is the one under
    /// which it is accepted with the most cells. `text` is as [`crate::decode`] gives it.
    pub fn find<H>(text: &'a str, header: impl Fn(&Row) -> Option<H>) -> Option<(H, Table<'a>)> {
        let mut declared = None;
        first_lines(text).find_map(|(offset, line)| {
            if let [b's', b'e', b'p', b'=', separator] = line.trim().trim_matches('"').as_bytes() {
                declared = Some(*separator);
            }
            let head = &text[offset..text.floor_char_boundary(offset + HEADER_BYTES)];
            let separators = declared.into_iter().chain(SEPARATORS.map(|separator| separator as u8));
            let accepted = separators.filter_map(|separator| {
                let mut table = Table::new(head, 0, separator);
                let row = table.next_row().ok()??;
                Some((header(row)?, separator, row.width()))
            });
            let (found, separator, _) = accepted.min_by_key(|&(.., width)| std::cmp::Reverse(width))?;
            Some((found, Table::new(text, offset, separator)))
        })
    }

    fn new(text: &'a str, offset: usize, separator: u8) -> Table<'a> {
        let body = &text[offset..];
        let mut builder = ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator);
        let reader = builder.from_reader(body.as_bytes().take(0));
        Table { body, reader, counter: LineCounter::new(text), row: Row::default() }
    }

    /// The header first. Rows without a filled cell are skipped.
    pub fn next_row(&mut self) -> Result<Option<&Row<'a>>, RowTooLong> {
        loop {
            // Quotes let a row run over many lines, so it is the reading that is limited.
            self.reader.get_mut().set_limit(ROW_BYTES as u64);
            let start = self.reader.position().byte() as usize;
            let has_row = matches!(self.reader.read_record(&mut self.row.cells), Ok(true));
            let end = self.body.floor_char_boundary(self.reader.position().byte() as usize);
            self.row.text = self.body[start..end].trim_start_matches('\n');
            self.row.line = self.counter.of(self.row.text);
            if self.reader.get_ref().limit() == 0 {
                return Err(RowTooLong { line: self.row.line });
            }
            if !has_row || self.row.is_wider_than(0) {
                return Ok(has_row.then_some(&self.row));
            }
        }
    }
}

impl Row<'_> {
    pub fn width(&self) -> usize {
        self.cells.len()
    }

    /// Without its padding, the quotes that follow padding, or the apostrophe that keeps it from being a formula.
    /// Empty past the row's end.
    pub fn cell(&self, column: usize) -> &str {
        let cell = self.cells.get(column).unwrap_or_default();
        // Most cells are plain, and a file may have millions.
        let mut ends = cell.bytes().take(1).chain(cell.bytes().next_back());
        if ends.all(|byte| byte.is_ascii_alphanumeric()) {
            return cell;
        }
        let trimmed = cell.trim();
        let unquoted = trimmed.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        let text = unquoted.filter(|_| cell.starts_with(' ')).unwrap_or(trimmed);
        let is_formula = |rest: &&str| rest.trim_start().starts_with(['=', '+', '-', '@']);
        text.strip_prefix('\'').filter(is_formula).unwrap_or(text)
    }

    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.width()).map(|column| self.cell(column))
    }

    /// Whether a cell past so many is filled, as when a separator in a name has moved the others along.
    pub fn is_wider_than(&self, width: usize) -> bool {
        (width..self.width()).any(|column| !self.cell(column).is_empty())
    }

    /// The columns with the first of these titles that the row has. Titles are in lower case, and have only letters
    /// and digits: `studentid` finds `Student ID`.
    pub fn columns(&self, titles: &[&str]) -> Vec<usize> {
        let columns = |title: &&str| {
            let is_titled = |&column: &usize| {
                let letters = self.cell(column).chars().flat_map(char::to_lowercase);
                letters.filter(|letter| letter.is_alphanumeric()).eq(title.chars())
            };
            (0..self.width()).filter(is_titled).collect::<Vec<_>>()
        };
        titles.iter().map(columns).find(|columns| !columns.is_empty()).unwrap_or_default()
    }

    /// The first of [`Row::columns`].
    pub fn column(&self, titles: &[&str]) -> Option<usize> {
        self.columns(titles).first().copied()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each row's line, and its cells from the column of ids on.
    fn rows(text: &str) -> Result<Vec<String>, RowTooLong> {
        let (id, mut table) = Table::find(text, |row| row.column(&["studentid", "id"])).unwrap();
        let mut rows = Vec::new();
        while let Some(row) = table.next_row()? {
            rows.push(format!("{} {}", row.line, row.cells().skip(id).collect::<Vec<_>>().join("/")));
        }
        Ok(rows)
    }

    #[test]
    fn the_header_shows_the_separator() {
        for (text, expected) in [
            ("id,name\n1,\"a, b\"", ["1 id/name", "2 1/a, b"]),
            ("Class \"A, 2026\n\nx;ID;name\n;;\n\n; 1 ; \"a, b\"\n", ["3 ID/name", "6 1/a, b"]),
            ("id;\n1,5;\n", ["1 id/", "2 1,5/"]),
            ("sep=:\nid:name\n'-1:'t Hart", ["2 id/name", "3 -1/'t Hart"]),
            ("\"Student\nID\"\tname\n1\ta|b", ["1 Student\nID/name", "3 1/a|b"]),
            ("id\n1", ["1 id", "2 1"]),
        ] {
            assert_eq!(rows(text).unwrap(), expected);
        }
    }

    #[test]
    fn a_row_past_the_limit_is_refused_with_its_line() {
        for row in ["棋".repeat(ROW_BYTES), format!("\"{}", "\n".repeat(2 * ROW_BYTES))] {
            assert_eq!(rows(&format!("id\n\n{row}")), Err(RowTooLong { line: 3 }));
        }
    }
}
