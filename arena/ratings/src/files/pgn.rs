//! PGN, where `1-0` is a win for the player in the `White` tag.

use super::game::{Found, Games};
use super::outcome::{Outcome, Side, Written};
use super::{Options, ReadError, at, quoted};

/// Real games have a few dozen.
const MOST_TAGS: usize = 200;

pub(super) fn starts_with_tag(line: &str) -> bool {
    tag(line.trim_start()).is_some()
}

/// The name and value of the tag that `text` starts with, and what follows it. Some programs do not
/// escape quotes, so only one before `]` ends the value.
fn tag(text: &str) -> Option<(&str, String, &str)> {
    let inside = text.strip_prefix('[')?.trim_start();
    let (name, rest) =
        inside.split_at(inside.find(|letter: char| !letter.is_alphanumeric() && letter != '_')?);
    let mut letters = rest.trim_start().strip_prefix('"')?.chars();
    let mut value = String::new();
    loop {
        match letters.next()? {
            '\n' => return None,
            '\\' if letters.as_str().starts_with(['"', '\\']) => value.extend(letters.next()),
            '"' if let Some(after) = letters.as_str().trim_start_matches([' ', '\t']).strip_prefix(']') => {
                return Some((name, value, after));
            }
            letter => value.push(letter),
        }
    }
}

#[derive(Default)]
struct Record<'a> {
    line: usize,
    tags: Vec<(&'a str, String)>,
    has_movetext: bool,
    /// The main line, without its comments.
    moves: String,
    /// How many variations are open.
    depth: usize,
    /// The result that ends the movetext.
    ending: Option<&'a str>,
}

pub(super) fn read(text: &str, options: &Options, games: &mut Games) -> Result<(), ReadError> {
    let title: usize =
        text.split_inclusive('\n').take_while(|line| !starts_with_tag(line)).map(str::len).sum();
    let (mut rest, mut line) = (&text[title..], 1 + text[..title].matches('\n').count());
    let mut record = Record { line, ..Record::default() };
    while let Some(first) = rest.chars().next() {
        let after = match first {
            '[' => {
                let cure = "this tag is cut short or malformed; write it as [Name \"value\"]";
                let (name, value, after) = tag(rest).ok_or_else(|| at(line, cure))?;
                let is_repeated = || record.place(name).is_some();
                if record.has_movetext || record.tags.len() == MOST_TAGS || is_repeated() {
                    std::mem::replace(&mut record, Record { line, ..Record::default() })
                        .add_to(games, options)?;
                }
                record.tags.push((name, value));
                after
            }
            '{' => match rest.split_once('}') {
                Some((comment, after)) if !comment.contains("\n[Result \"") => after,
                _ => return Err(at(line, "the comment that starts here has no end; close it with }")),
            },
            ';' | '%' => &rest[rest.find('\n').unwrap_or(rest.len())..],
            '(' | ')' => {
                record.depth = if first == '(' { record.depth + 1 } else { record.depth.saturating_sub(1) };
                &rest[1..]
            }
            _ if first.is_whitespace() => rest.trim_start(),
            _ => {
                let end = rest.find(|letter: char| letter.is_whitespace() || "[{;()".contains(letter));
                let (word, after) = rest.split_at(end.unwrap_or(rest.len()));
                record.take(word);
                after
            }
        };
        line += rest[..rest.len() - after.len()].bytes().filter(|&byte| byte == b'\n').count();
        rest = after;
    }
    record.add_to(games, options)
}

impl<'a> Record<'a> {
    fn take(&mut self, word: &'a str) {
        self.has_movetext = true;
        if self.depth > 0 || self.ending.is_some() {
            return;
        }
        if matches!(word, "1-0" | "0-1" | "1/2-1/2" | "½-½") {
            self.ending = Some(word);
        } else {
            self.moves.extend([word, " "]);
        }
    }

    fn place(&self, name: &str) -> Option<usize> {
        self.tags.iter().position(|(other, _)| other.eq_ignore_ascii_case(name))
    }

    /// The value of the first of these tags that the game has.
    fn value(&self, names: &[&str]) -> &str {
        names.iter().find_map(|name| self.place(name)).map_or("", |place| self.tags[place].1.trim())
    }

    fn written(&self) -> Result<Written, ReadError> {
        let text = self.value(&["Result"]);
        let stated = Written::parse(text).filter(|written| !matches!(written, Written::Number(_)));
        match (stated, self.ending.and_then(Written::parse)) {
            (None, _) => {
                let cure = "write 1-0, 0-1, 1/2-1/2, * or Othello's discs, such as 34-30";
                Err(at(self.line, format!("this game's result, {}, is unknown; {cure}", quoted(text))))
            }
            (Some(Written::Unfinished), Some(ending)) => Ok(ending),
            (Some(stated @ (Written::Points(_) | Written::Plain(Outcome::Draw))), Some(ending))
                if stated != ending =>
            {
                let cause = format!("this game's Result tag says {text:.80}, but its moves end otherwise");
                Err(at(self.line, format!("{cause}; make them agree")))
            }
            (Some(stated), _) => Ok(stated),
        }
    }

    fn add_to(self, games: &mut Games, options: &Options) -> Result<(), ReadError> {
        let (Some(black), Some(white)) = (self.place("Black"), self.place("White")) else {
            return Err(at(self.line, "this game lacks a White or a Black tag; add it, or remove the game"));
        };
        let written = self.written()?;
        let game = self.value(&["Variant", "Rule"]);
        let is_ours =
            ["gomoku", "renju", "othello", "reversi"].iter().any(|ours| game.to_lowercase().contains(ours));
        let seems_black_first = black < white || is_ours || matches!(written, Written::Discs(_));
        let stated_first = self.value(&["FirstMover"]).parse::<Side>().ok();
        let first_mover = stated_first.unwrap_or(if seems_black_first { Side::Black } else { Side::White });
        let outcome = match written {
            Written::Unfinished | Written::Number(_) => None,
            Written::Plain(outcome) | Written::Discs(outcome) => Some(outcome),
            Written::Points(outcome) => {
                if first_mover == Side::Black && stated_first.is_none() && options.first_score.is_none() {
                    let remark = "Black seems to move first, but 1-0 is read as in chess, as a win for White. \
                        Confirm that with --first-score white, or reverse it with --first-score black.";
                    games.remarks.note(remark, self.line);
                }
                Some(outcome.with_first(options.first_score.unwrap_or(Side::White)))
            }
        };
        // Versions of c-gomoku-cli differ on what 1-0 means, but all name the winner here.
        let termination = self.value(&["Termination"]);
        for (words, loser, cure) in
            [("Black win", Outcome::White, "black"), ("White win", Outcome::Black, "white")]
        {
            if termination.starts_with(words) && outcome == Some(loser) {
                let cause =
                    format!("the result makes {cure} the loser, but the game ended {}", quoted(termination));
                return Err(at(
                    self.line,
                    format!("{cause}; say who wins by 1-0 with --first-score black or white"),
                ));
            }
        }
        let places = if first_mover == Side::Black { [black, white] } else { [white, black] };
        let start = self.value(&["FEN"]);
        let moves = Some(self.value(&["Moves"])).filter(|moves| !moves.is_empty()).unwrap_or(&self.moves);
        games.add(Found {
            line: self.line,
            number: self.value(&["Round"]),
            players: places.map(|place| self.tags[place].1.as_str()),
            outcome: outcome.map(|outcome| outcome.with_first(first_mover)),
            // From another start, the same moves are another game.
            moves: if start.is_empty() { moves } else { "" },
            opening: self.value(&["FEN", "OpeningPlies"]),
            conditions: [game, self.value(&["Size", "BoardSize"]), self.value(&["TimeControl"])],
        })
    }
}
