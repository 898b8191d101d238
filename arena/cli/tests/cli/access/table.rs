//! The rows of `table.txt`.

use crate::support::source;

pub const PEOPLE: [&str; 8] = ["visitor", "guest", "player", "rival", "owner", "organizer", "host", "admin"];

#[derive(Clone)]
pub struct Row {
    pub line: &'static str,
    pub expected: Vec<&'static str>,
    pub takes_a_double: bool,
    /// An HTTP method, or `OPEN` or `SEND` for a socket.
    pub verb: &'static str,
    pub path: &'static str,
    pub body: &'static str,
    pub sought: Option<&'static str>,
}

pub fn rows() -> Vec<Row> {
    let is_row = |line: &&str| !(line.is_empty() || line.starts_with('#') || line.starts_with(PEOPLE[0]));
    source("arena/cli/tests/cli/access/table.txt").leak().lines().filter(is_row).map(Row::read).collect()
}

impl Row {
    fn read(line: &'static str) -> Row {
        let (mut rest, sought) =
            line.split_once(" ~ ").map_or((line, None), |(rest, text)| (rest, Some(text)));
        let mut word = || {
            let word;
            (word, rest) = rest.trim().split_once(' ').unwrap_or((rest.trim(), ""));
            word
        };
        let (expected, first) = (PEOPLE.map(|_| word()).into(), word());
        let (verb, path) = (if first == "*" { word() } else { first }, word());
        Row { line, expected, takes_a_double: first == "*", verb, path, body: rest, sought }
    }

    pub fn method(&self) -> &'static str {
        if matches!(self.verb, "OPEN" | "SEND") { "GET" } else { self.verb }
    }

    /// Its form's or its message's `do`.
    pub fn action(&self) -> Option<&'static str> {
        let rest = self.body.strip_prefix("do=").or(self.body.strip_prefix("{\"do\": \""))?;
        rest.split(['&', '"']).next()
    }
}
