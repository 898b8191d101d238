//! How large a tournament may be.

pub const MAX_BOTS: usize = 1000;
pub const MAX_GAMES: u32 = 2_000_000;
/// For a tournament file, a file of openings and a roster.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// For a tournament file and all the files that it names, sent to a server together.
pub const MAX_SUBMISSION_BYTES: usize = 256 << 20;
