//! Past these, a file is refused.

pub const MAX_FILE_BYTES: usize = 1 << 30;
/// The intervals take time in the cube of the players.
pub const MAX_PLAYERS: usize = 5000;
/// Of a player's name, a game's or a clock's. A longer one is not cut, since two names could then become one.
pub const MAX_NAME_CHARS: usize = 1024;
