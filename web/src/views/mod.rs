//! What templates and sockets show, worked out from what the store holds.

pub mod board;
pub mod bot;
pub mod calls;
pub mod conditions;
pub mod frames;
pub mod game;
mod graph;
pub mod invitation;
pub mod lobby;
mod logs;
pub mod notices;
mod paging;
pub mod people;
mod quantities;
pub mod ratings;
pub mod standings;
pub mod table;
pub mod tournament;
pub mod verdict;
