//! Boards, moves, conditions and results, as pages show them.

pub mod board;
pub mod conditions;
pub mod frames;
pub mod verdict;

/// The address of a table's finished game. With its key, it admits others than the players to one that is not public.
pub fn game_link(id: i64, key: Option<u64>) -> String {
    key.map_or_else(|| format!("/games/{id}"), |key| format!("/games/{id}_{key:016x}"))
}
