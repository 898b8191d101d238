//! The Elo tables of bots and of people, and what a tournament's standings share with them.

pub mod api;
pub mod axes;
pub mod csv;
pub mod elo_tables;
pub mod people;
pub mod standings;
