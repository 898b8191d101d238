//! Lines and their numbers.

/// How far into a file its header row, first tag or first game may be.
const TITLE_LINES: usize = 200;

/// Each line with its offset.
pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n')
        .scan(0, |offset, line| Some((std::mem::replace(offset, *offset + line.len()), line)))
}

/// Those of [`lines`] that may be the first after a title. Blank ones do not count.
pub fn first_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    lines(text).filter(|(_, line)| !line.trim().is_empty()).take(TITLE_LINES)
}

/// The line numbers of places in a text. Asked in order, it counts each line end once.
pub struct LineCounter<'a> {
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
