//! A table at which people play: its seats, how colours are decided, who is away, and one game after
//! another under the referee. Like the referee, it does no I/O and reads no clock.
//!
//! The database keeps a [`Table`] as JSON, so a field may be added only with a default.

mod command;
mod error;
mod game;
mod hint;
mod nigiri;
mod occupant;
mod rated_position;
mod settings;
mod table;

pub use command::{GameCommand, TableCommand};
pub use error::TableError;
pub use game::{LAG_ALLOWANCE, StoredResult, TableGame};
pub use hint::{BotTask, Hint};
pub use nigiri::Nigiri;
pub use occupant::Occupant;
pub use rated_position::RatedPosition;
pub use settings::{ColorRule, Opponent, TableSettings};
pub use table::{Table, TableCloseReason, TableContext, TablePhase, TakenSeat};

/// A moment or a span in site time, which stands still while the site is down. It may step back a
/// few seconds when the site returns.
pub type Millis = i64;
