//! Boards, moves, conditions and results, as pages show them.

pub mod board;
pub mod conditions;
pub mod frames;
pub mod link;
pub mod verdict;
