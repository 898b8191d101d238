//! What a server decides about a tournament from its submission to its end. The store loads, asks and saves.

mod dates;
mod start;
mod state;

pub use dates::{Dates, DueStart};
pub use start::{StartError, draw_seeding, first_schedule, rounds_warning};
pub use state::{Cause, Event, InvalidEvent, Kind, Status, Task, TournamentState};
