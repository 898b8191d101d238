//! What only a server does with a tournament: when it starts, who may enter, and who may see it.

use chrono::{DateTime, Utc};

use super::roster::RosterRow;
use super::times::{TimeOfDay, moment};
use super::values::choice;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum StartTime {
    #[default]
    Now,
    /// When the organizer says.
    Manual,
    At(DateTime<Utc>),
    Nightly(TimeOfDay),
}

/// How people claim their rows of a roster.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RosterLinks {
    /// Each row has a link of its own.
    #[default]
    Personal,
    /// All use the invite link, and give their id.
    Shared,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hosting {
    pub start: StartTime,
    /// If owners may enter their bots: how many each.
    pub bots_per_owner: Option<u32>,
    pub deadline: Option<DateTime<Utc>>,
    pub is_private: bool,
    pub roster: Vec<RosterRow>,
    pub roster_links: RosterLinks,
    /// Until the end, only the organizer sees the seed, the openings, and so the games.
    pub is_secret: bool,
}

pub(super) fn roster_links(text: &str) -> Result<RosterLinks, String> {
    choice(text, &[("personal", RosterLinks::Personal), ("shared", RosterLinks::Shared)])
}

pub(super) fn start(text: &str) -> Result<StartTime, String> {
    let lower = text.to_ascii_lowercase();
    match (lower.as_str(), lower.strip_prefix("nightly")) {
        ("now", _) => Ok(StartTime::Now),
        ("manual", _) => Ok(StartTime::Manual),
        (_, Some(time)) => {
            text[text.len() - time.len()..].trim().trim_start_matches("at ").parse().map(StartTime::Nightly)
        }
        _ if text.starts_with(|c: char| c.is_ascii_digit()) => moment(text).map(StartTime::At),
        _ => Err(r#"write "now", "manual", "2027-01-15 18:00 Europe/Berlin" or "nightly 02:00 UTC""#.into()),
    }
}
