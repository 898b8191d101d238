//! No text from a file, a bot or a server may drive the terminal. All that the command prints comes through here:
//! standard output by `output::line` and its like, and standard error by these macros, which take the place of Rust's own.

use std::io::{self, Write};

macro_rules! eprint {
    ($($text:tt)*) => { $crate::output::terminal::write_to_stderr(&format!($($text)*)) };
}

macro_rules! eprintln {
    () => { $crate::output::terminal::write_to_stderr("\n") };
    ($($text:tt)*) => { $crate::output::terminal::write_to_stderr(&(format!($($text)*) + "\n")) };
}

/// Nothing is written if it is closed or full.
pub fn write_to_stderr(text: &str) {
    let _ = io::stderr().write_all(without_escapes(text).as_bytes());
}

pub fn without_escapes(text: &str) -> String {
    text.replace("\r\n", "\n").replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}

/// Writes whole lines, [`without_escapes`], so that no letter is cut in two.
pub struct EscapeFilter<W: Write> {
    out: W,
    line: Vec<u8>,
}

impl<W: Write> EscapeFilter<W> {
    pub fn new(out: W) -> EscapeFilter<W> {
        EscapeFilter { out, line: Vec::new() }
    }

    fn pass_on(&mut self) -> io::Result<()> {
        let bytes = std::mem::take(&mut self.line);
        self.out.write_all(without_escapes(&String::from_utf8_lossy(&bytes)).as_bytes())
    }
}

impl<W: Write> Write for EscapeFilter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let lines = bytes.iter().rposition(|&byte| byte == b'\n').map(|end| &bytes[..=end]);
        self.line.extend(lines.unwrap_or(bytes));
        lines.map_or(Ok(bytes.len()), |lines| self.pass_on().and(Ok(lines.len())))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.pass_on().and_then(|()| self.out.flush())
    }
}

impl<W: Write> Drop for EscapeFilter<W> {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

/// JSON lets the controls from U+007F to U+009F stand in a string. This writes them as `\u009b`, which reads the same.
pub struct EscapedJson;

impl serde_json::ser::Formatter for EscapedJson {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        let mut start = 0;
        for (place, control) in fragment.char_indices().filter(|(_, letter)| letter.is_control()) {
            write!(out, "{}\\u{:04x}", &fragment[start..place], u32::from(control))?;
            start = place + control.len_utf8();
        }
        out.write_all(&fragment.as_bytes()[start..])
    }
}

#[test]
fn a_letter_or_an_escape_in_two_pieces_is_taken_whole() {
    let (mut written, text) = (Vec::new(), "棋\u{9b}2J\r\n\u{1b}[0m\rend");
    let mut plain = EscapeFilter::new(&mut written);
    text.bytes().for_each(|byte| plain.write_all(&[byte]).unwrap());
    drop(plain);
    assert_eq!(String::from_utf8(written).unwrap(), "棋\u{fffd}2J\n\u{fffd}[0m\u{fffd}end");
}
