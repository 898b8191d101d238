//! A table at which people play: its seats, how colours are decided, who is away, and one game after
//! another under the referee. Like the referee, it does no I/O and reads no clock.
//!
//! The database keeps a [`Table`] as JSON, so a field may be added only with a default.

mod command;
mod error;
mod game;
mod hint;
mod nigiri;
mod rated_position;
mod occupant;
mod settings;
mod table;

pub use command::{TableCommand, GameCommand};
pub use error::TableError;
pub use hint::{BotTask, Hint};
pub use nigiri::Nigiri;
pub use occupant::Occupant;
pub use rated_position::RatedPosition;
pub use game::{LAG_ALLOWANCE, StoredResult, TableGame};
pub use settings::{ColorRule, Opponent, TableSettings};
pub use table::{TakenSeat, TableCloseReason, TableContext, TablePhase, Table};

/// A moment or a span in site time, which stands still while the site is down. It may step back a
/// few seconds when the site returns.
pub type Millis = i64;
