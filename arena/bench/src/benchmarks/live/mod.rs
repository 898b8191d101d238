//! People and spectators on sockets. This process plays them all: the people on one thread, and the spectators on another.

mod load;
mod page;
mod table;

pub use load::{GAMES, SPECTATORS, busy, crowd};
