use std::collections::VecDeque;

use arena_rules::Point;

/// A longer line is cut there, so that one without an end takes no more room.
const LONGEST: usize = 64 << 10;

/// Bytes into lines, which may end with LF, CR or both, however the bytes arrive. Blank ones are dropped.
#[derive(Debug, Default)]
pub struct LineBuffer {
    whole: VecDeque<String>,
    partial: Vec<u8>,
}

impl LineBuffer {
    pub fn feed(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            if matches!(byte, b'\r' | b'\n') {
                self.end_line();
            } else if self.partial.len() < LONGEST {
                self.partial.push(byte);
            }
        }
    }

    pub fn end_line(&mut self) {
        let line = String::from_utf8_lossy(&self.partial);
        let line = line.trim_start_matches('\u{feff}').trim();
        if !line.is_empty() {
            self.whole.push_back(line.to_owned());
        }
        self.partial.clear();
    }

    pub fn take(&mut self) -> Option<String> {
        self.whole.pop_front()
    }

    pub fn has_unended_line(&self) -> bool {
        !self.partial.trim_ascii().is_empty()
    }
}

/// A line's first word in capitals, and the rest.
pub(crate) fn command(line: &str) -> (String, &str) {
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word.to_ascii_uppercase(), rest.trim())
}

/// Whole numbers parted by commas, as Gomocup writes points.
pub(crate) fn numbers<const N: usize>(text: &str) -> Option<[u8; N]> {
    let parsed = text.split(',').map(|number| number.trim().parse().ok());
    parsed.collect::<Option<Vec<u8>>>()?.try_into().ok()
}

/// Gomocup's points, parted by spaces.
pub(crate) fn points(text: &str) -> Option<Vec<Point>> {
    let tight = text.split(',').map(str::trim).collect::<Vec<_>>().join(",");
    tight.split_whitespace().map(|pair| numbers(pair).map(|[column, row]| Point::new(column, row))).collect()
}

pub(crate) fn written(point: Point) -> String {
    format!("{},{}", point.column, point.row)
}

#[test]
fn every_line_end_reads_alike_wherever_the_bytes_are_split() {
    let text = b"OK\r\n7,7\r8,8\n\r\n  9,9 \r\n10,";
    for at in 0..text.len() {
        let mut lines = LineBuffer::default();
        lines.feed(&text[..at]);
        lines.feed(&text[at..]);
        assert_eq!(std::iter::from_fn(|| lines.take()).collect::<Vec<_>>(), ["OK", "7,7", "8,8", "9,9"]);
        assert!(lines.has_unended_line());
    }
}
