//! Postgres, which is both the truth and the only coordinator: accounts, bots, tournaments, the queue
//! of games, people's tables, presence and chat. Any process that uses it may die at any time.

pub mod archive;
mod bots;
mod chat;
pub mod cluster;
mod complaints;
mod connection;
mod credentials;
mod error;
mod event_log;
mod fitting;
mod former_names;
mod games;
mod inbox;
mod logs;
mod migrations;
mod moderation;
mod names;
mod packing;
mod passwords;
mod people;
mod presence;
mod queue;
mod quotas;
mod random;
mod ratings;
mod refusal;
mod registration;
mod results;
mod schema;
mod setbacks;
mod settings;
mod shared_reading;
mod tables;
mod totals;
mod tournaments;
pub mod upkeep;
mod users;
mod wakeups;

pub use bots::{BotChange, EndingTotals, PastRating, Pushed, Statistics, Version};
pub use chat::{Message, Room};
pub use complaints::Complaints;
pub use connection::{Database, Restoration, Store};
pub use credentials::{Credential, SESSION_DAYS, SecretKind};
pub use error::{Error, Result};
pub use event_log::{LoggedEvent, mention};
pub use games::*;
pub use inbox::{Barrier, Conversation, PrivateMessage};
pub use logs::{FullGame, Provenance};
pub use names::{checked as checked_name, key as name_key};
pub use people::{Person, Record};
pub use presence::{Activity, Arrival, Audience, Beat, Connection, Dismissal, Online, Server};
pub use queue::{Assignment, Claim, ClaimedGame, LEASE};
pub use quotas::Quota;
pub use ratings::{Patience, RatingTable};
pub use refusal::Refusal;
pub use registration::Door;
pub use setbacks::{MOST_FAILURES, SetAside, SetAsideGame};
pub use settings::{SignUp, SiteSettings};
pub use tables::*;
pub use tournaments::{
    Access, Control, Entered, Entrant, Entry, Invitation, Request, RosterLine, RosterPlace, Scoreboard,
    Settled, Status, Submitted, Tournament, TournamentFilter,
};
pub use users::{Role, User};
pub use wakeups::{Wakeup, Wakeups};
