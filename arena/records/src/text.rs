//! Text as people's programs really save it.

use std::borrow::Cow;
use std::time::Duration;

use arena_referee::Span;
use arena_rules::{Move, NotationError, parse_moves};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Cause, Expected, Remark, limits};

/// How much of a file is searched for SGF's `CA[]`, and how much is looked at to guess its encoding.
const DECLARED_WITHIN: usize = 4096;
const GUESSED_FROM: usize = 1 << 20;
const FENCE: &str = "```";
/// Of a move with its number and spaces, generously.
pub(crate) const MOVE_BYTES: usize = 32;

/// With LF for every line end, and without the marks that joining files leaves inside.
pub(crate) fn decode<'a>(
    bytes: &'a [u8],
    asked: Option<&'static Encoding>,
) -> Result<(Cow<'a, str>, Option<Remark>), Cause> {
    let evident = || match bytes {
        [1..=0x7f, 0, ..] => Some(UTF_16LE),
        [0, 1..=0x7f, ..] => Some(UTF_16BE),
        // Files that say CA[gb2312] are often UTF-8 all the same.
        _ if str::from_utf8(bytes).is_ok() => Some(UTF_8),
        _ => declared(bytes).filter(|&encoding| encoding.output_encoding() != UTF_8),
    };
    let known = Encoding::for_bom(bytes).map(|(encoding, _)| encoding).or(asked).or_else(evident);
    let encoding = known.unwrap_or_else(|| guess(bytes));
    let mut text = encoding.decode(bytes).0;
    if text.contains('\0') {
        return Err(Cause::NotText);
    }
    for (mark, plain) in [("\r\n", "\n"), ("\r", "\n"), ("\u{feff}", ""), ("\u{1a}", "")] {
        if text.contains(mark) {
            text = text.replace(mark, plain).into();
        }
    }
    // Text from a chat comes in a fence. Its first line stays, empty, so that lines keep their numbers.
    if let Some(fenced) = text.strip_prefix(FENCE).and_then(|rest| rest.trim_end().strip_suffix(FENCE)) {
        text = fenced[fenced.find('\n').unwrap_or(0)..].to_owned().into();
    }
    Ok((text, known.is_none().then(|| Remark::EncodingGuessed { encoding: encoding.name() })))
}

fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(DECLARED_WITHIN)];
    let value = &head[head.windows(3).position(|name| name.eq_ignore_ascii_case(b"CA["))? + 3..];
    Encoding::for_label(value.split(|&byte| byte == b']').next()?)
}

fn guess(bytes: &[u8]) -> &'static Encoding {
    let from = Encoding::ascii_valid_up_to(bytes).saturating_sub(MOVE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[from..bytes.len().min(from + GUESSED_FROM)], false);
    detector.guess(None, Utf8Detection::Allow)
}

/// Without quotes, and with ASCII for the forms that word processors and Chinese keyboards give.
pub fn plain(line: &str) -> String {
    let ascii = |c| match c {
        '！'..='～' => char::from((u32::from(c) - u32::from('！')) as u8 + b'!'),
        '−' | '–' => '-',
        '"' => ' ',
        _ => c,
    };
    line.chars().map(ascii).collect()
}

/// A move list as [`parse_moves`] reads it, or with dashes, `!` and `?`, or other programs' words for a pass.
pub(crate) fn moves(text: &str) -> Result<Vec<Move>, Cause> {
    if text.len() > limits::MOVES * MOVE_BYTES {
        return Err(Cause::TooLong);
    }
    let usual = || {
        let text =
            plain(text).to_ascii_lowercase().replace("pass", "pa").replace("ps", "pa").replace("--", "pa");
        text.replace("pa", " pass ").replace("...", ".").replace(')', ".").replace(['-', '!', '?', '、'], " ")
    };
    parse_moves(text).or_else(|_| parse_moves(&usual())).map_err(|error| match error {
        NotationError::Move(text) => Cause::unreadable(&text, Expected::Move),
        NotationError::Obf => Cause::unreadable(text, Expected::Move),
    })
}

/// Othello's, such as `34-30`.
pub(crate) fn score(text: &str) -> Option<[u32; 2]> {
    let (black, white) = text.split_once(['-', '–', ':'])?;
    let [black, white] = [black.trim().parse::<u8>().ok()?, white.trim().parse().ok()?].map(u32::from);
    (2..=64).contains(&(black + white)).then_some([black, white]).filter(|_| black.max(white) > 1)
}

/// `None` for no time, and for more than a clock holds.
pub(crate) fn span(time: Duration) -> Option<Span> {
    format!("{}us", time.as_micros()).parse().ok().filter(|_| !time.is_zero())
}

pub(crate) fn one_line(text: &str) -> String {
    text.trim().replace(char::is_control, " ")
}

/// The line numbers of places in a text. Asked in order, it counts each line end once.
pub(crate) struct LineCounter<'a> {
    text: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(text: &'a str) -> LineCounter<'a> {
        LineCounter { text, offset: 0, line: 1 }
    }

    /// Where `piece`, a slice of the text, begins.
    pub fn of(&mut self, piece: &str) -> usize {
        let offset = piece.as_ptr().addr() - self.text.as_ptr().addr();
        let between = &self.text.as_bytes()[offset.min(self.offset)..offset.max(self.offset)];
        let ends = between.iter().filter(|&&byte| byte == b'\n').count();
        self.line = if offset < self.offset { self.line - ends } else { self.line + ends };
        self.offset = offset;
        self.line
    }
}

/// The pieces of the text that begin at these offsets, which rise.
pub(crate) fn pieces(text: &str, starts: impl Iterator<Item = usize>) -> impl Iterator<Item = &str> {
    let mut starts = starts.peekable();
    std::iter::from_fn(move || Some(&text[starts.next()?..starts.peek().copied().unwrap_or(text.len())]))
}

/// Each line with its offset.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n')
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)))
}

pub(crate) fn strip_prefix_in_any_case<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (head, rest) = text.split_at_checked(prefix.len())?;
    head.eq_ignore_ascii_case(prefix).then_some(rest)
}
