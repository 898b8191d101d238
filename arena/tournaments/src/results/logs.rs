//! How much of a bot's log is kept, and how it is shown in text.

/// What each bot may log in one game. The log of a move that loses by a fault is kept regardless.
const BYTES_PER_GAME: usize = 64 << 10;
const CUT: &[u8] = b"\n[the log is full for this game]\n";
/// Enough for a panic's message and a backtrace.
const LAST_LINES: usize = 30;

/// What is left of one bot's quota in one game.
pub struct LogQuota(usize);

impl Default for LogQuota {
    fn default() -> LogQuota {
        LogQuota(BYTES_PER_GAME)
    }
}

impl LogQuota {
    /// When so many bytes are logged already.
    pub fn after(bytes: usize) -> LogQuota {
        LogQuota(BYTES_PER_GAME.saturating_sub(bytes))
    }

    pub fn is_full(&self) -> bool {
        self.0 == 0
    }

    pub fn fit(&mut self, log: &mut Vec<u8>) {
        let is_cut_here = self.0 > 0 && log.len() >= self.0;
        log.truncate(self.0);
        self.0 -= log.len();
        log.extend(if is_cut_here { CUT } else { b"" });
    }
}

/// The end of a log, each line after a line break and a bar.
pub fn quoted_log(log: &[u8]) -> String {
    let text = String::from_utf8_lossy(log);
    let lines: Vec<_> = text.trim().lines().collect();
    let last =
        lines[lines.len().saturating_sub(LAST_LINES)..].iter().map(|line| format!("\n  | {line:.300}"));
    last.collect::<String>().replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "\u{fffd}")
}
