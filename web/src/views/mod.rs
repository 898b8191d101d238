//! What templates and sockets show, worked out from what the store holds.

pub mod board;
pub mod bot;
pub mod calls;
mod charts;
pub mod conditions;
pub mod frames;
pub mod game;
mod graph;
pub mod inbox;
pub mod invitation;
pub mod lobby;
mod logs;
mod moves;
pub mod notices;
pub mod paging;
pub mod people;
pub mod picture;
mod quantities;
pub mod ratings;
pub mod reading;
pub mod replay;
mod review;
pub mod roster;
pub mod standings;
pub mod table;
pub mod tournament;
pub mod verdict;
