//! Past these, a file or a game is refused. Below them, time and memory grow with the file's length.

pub const FILE_BYTES: usize = 128 << 20;
pub const GAMES: u32 = 500_000;
/// Moves and passes, or set-up stones, in one game. No board has more than 400 points.
pub const MOVES: usize = 1000;
/// Of variations within variations.
pub const DEPTH: usize = 1000;
/// One game in JSON, with its bots' logs.
pub const JSON_GAME_BYTES: usize = 8 << 20;
/// How far into a file its first game may begin.
pub(crate) const TITLE_LINES: usize = 200;
