//! What templates and sockets show, worked out from what the store holds.

pub mod board;
pub mod calls;
pub mod conditions;
pub mod frames;
pub mod game;
pub mod invitation;
pub mod lobby;
pub mod logs;
pub mod notices;
pub mod people;
pub mod standings;
pub mod table;
pub mod tournament;
pub mod verdict;
