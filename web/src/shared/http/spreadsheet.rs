//! CSV that a spreadsheet opens rightly, and never runs.

use std::borrow::Cow;

/// Without it, Excel reads UTF-8 in the system's own code page.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";
pub const MEDIA_TYPE: &str = "text/csv; charset=utf-8";

/// For text that a user chose. A number must not pass through this, since it may begin with a minus.
pub fn escape_formula(text: &str) -> Cow<'_, str> {
    // An import may trim spaces first.
    let is_formula = text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{text}").into() } else { text.into() }
}

pub fn rows<Row: IntoIterator<Item: AsRef<[u8]>>>(rows: impl IntoIterator<Item = Row>) -> Vec<u8> {
    let mut writer =
        csv::WriterBuilder::new().flexible(true).terminator(csv::Terminator::CRLF).from_writer(Vec::new());
    let written = rows.into_iter().try_for_each(|row| writer.write_record(row));
    written.ok().and(writer.into_inner().ok()).expect("writing to memory cannot fail")
}

/// How a file begins.
pub fn head(columns: impl IntoIterator<Item: AsRef<[u8]>>) -> Vec<u8> {
    [BYTE_ORDER_MARK.as_bytes(), &rows([columns])].concat()
}

#[test]
fn no_text_becomes_a_formula_or_another_cell() {
    for text in ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "\rx", " =1", "\n=1"] {
        assert_eq!(escape_formula(text), format!("'{text}"));
    }
    let row = ["小明/a-b", "a,=1", "\"=1\""].map(|text| escape_formula(text).into_owned());
    assert_eq!(String::from_utf8(head(row)).unwrap(), "\u{feff}小明/a-b,\"a,=1\",\"\"\"=1\"\"\"\r\n");
}
