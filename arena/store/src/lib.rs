//! Postgres, which is both the truth and the only coordinator: accounts, bots, tournaments, the
//! queue of games and their results. Any process that uses it may die at any time.

mod bots;
pub mod cluster;
mod connection;
mod credentials;
mod error;
mod faults;
mod games;
mod logs;
mod migrations;
mod names;
mod packing;
mod passwords;
mod queue;
mod ratings;
mod results;
mod schema;
mod submission;
mod totals;
mod tournaments;
mod users;
mod wakeups;

pub use bots::{Pushed, Version};
pub use connection::{Database, Store};
pub use credentials::{Credential, SESSION_DAYS, SecretKind};
pub use error::{Error, Refusal, Result};
pub use games::{GameFilter, StoredGame};
pub use names::key as name_key;
pub use queue::{Assignment, Claim, ClaimedGame, LEASE};
pub use ratings::RatingTable;
pub use tournaments::{Entrant, Scoreboard, Tournament, TournamentFilter};
pub use users::{Role, User};
pub use wakeups::{Wakeup, Wakeups};
