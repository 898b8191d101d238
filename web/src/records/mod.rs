//! Games' records: the archive, replays, files to open and to download, and reviews.

pub mod api;
pub mod archive;
pub mod downloads;
pub mod open;
pub mod picture;
pub mod play_on;
pub mod players;
pub mod position;
pub mod replay;
pub mod requested_game;
pub mod review;
pub mod search;
