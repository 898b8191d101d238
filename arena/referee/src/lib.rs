//! The one referee: it takes actions and the time at which they happen, and answers with numbered
//! events. It does no I/O and reads no clock, so metered bots and people can drive it alike.

mod clock;
mod duration;
mod referee;
mod verdict;

pub use clock::{ClockKind, TimeControl};
pub use duration::{Bank, Span, TimeTextError};
pub use referee::{Action, Event, Referee, Refusal, Seat, Terms};
pub use verdict::{Ending, Fault, GameResult, Verdict};
