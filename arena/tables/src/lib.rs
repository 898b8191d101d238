//! A table at which people play: its seats, how colours are decided, who is away, and one game after
//! another under the referee. Like the referee, it does no I/O and reads no clock.
//!
//! The database keeps a [`Table`] as JSON, so a field may be added only with a default.

mod command;
mod hint;
mod nigiri;
mod rated_position;
mod round;
mod settings;
mod table;

pub use command::{Command, Play, Refusal};
pub use hint::{Errand, Hint};
pub use nigiri::Nigiri;
pub use rated_position::RatedPosition;
pub use round::{LAG_ALLOWANCE, Receipt, Round};
pub use settings::{Colors, Opponent, Settings};
pub use table::{Chair, Closure, Context, Occupant, Phase, Table};

/// A moment or a span in site time, which stands still while the site is down. It may step back a
/// few seconds when the site returns.
pub type Millis = i64;
