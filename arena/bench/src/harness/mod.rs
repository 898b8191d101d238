//! Running the arena, measuring it, and printing the figures.

pub mod bench;
pub mod figures;
pub mod process;
pub mod server;
pub mod stalls;
