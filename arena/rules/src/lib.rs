//! The rules of Gomoku, Renju and Othello, shared by the host and by every bot.
//!
//! This crate does no I/O and compiles to WebAssembly. [`Position`] plays any of the games;
//! [`gomoku::Board`] and [`othello::Board`] are the bitboards beneath it, for bots that search.
//!
//! ```
//! use arena_rules::{Color, Game, Position, parse_moves};
//!
//! let mut position = Position::new(Game::Gomoku.into());
//! position.play_all(&parse_moves("h8 a1 i8 a2 j8 a3 k8 a4 l8")?)?;
//! assert_eq!(position.outcome().and_then(|outcome| outcome.winner), Some(Color::Black));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod color;
pub mod gomoku;
mod notation;
pub mod othello;
mod perft;
mod point;
mod position;
#[cfg(feature = "serde")]
mod serde_text;
mod variant;

pub use color::Color;
pub use notation::{NotationError, parse_moves, parse_obf};
pub use point::{Move, Point};
pub use position::{Finish, Illegal, IllegalInList, Outcome, Position};
pub use variant::{Game, Variant, VariantError};
