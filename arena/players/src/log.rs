use std::collections::VecDeque;

/// The end of each move's log is kept, since that is where a panic explains itself.
const BYTES_PER_MOVE: usize = 8 << 10;

/// What a bot has written since its last move.
#[derive(Debug, Default)]
pub struct MoveLog(VecDeque<u8>);

impl MoveLog {
    pub fn write(&mut self, text: &[u8]) {
        self.0.extend(&text[text.len().saturating_sub(BYTES_PER_MOVE)..]);
        self.0.drain(..self.0.len().saturating_sub(BYTES_PER_MOVE));
    }

    /// Adds whole lines, the first of them on a line of its own.
    pub fn write_lines(&mut self, text: &[u8]) {
        if self.0.back().is_some_and(|&last| last != b'\n') {
            self.write(b"\n");
        }
        if !text.is_empty() {
            self.write(text);
            self.write(b"\n");
        }
    }

    pub fn take(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.0).into()
    }
}
