//! What only a server does with a tournament: when it starts, who may enter, and who may see it.

use chrono::{DateTime, Utc};

use super::moments::{TimeOfDay, moment};
use super::roster::{RosterRow, read_roster};
use super::values::{choice, number};
use super::{Draft, MAX_BOTS, OpeningSource, PlanError};

pub(super) const KEYS: [&str; 8] =
    ["start", "registration", "deadline", "bots-per-owner", "visibility", "roster", "roster-links", "secret"];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Start {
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
pub struct HostingDraft {
    start: Option<Start>,
    is_open: Option<bool>,
    deadline: Option<DateTime<Utc>>,
    bots_per_owner: Option<u32>,
    is_private: Option<bool>,
    /// The path of a file.
    pub roster: Option<String>,
    roster_links: RosterLinks,
    is_secret: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Hosting {
    pub start: Start,
    /// If owners may enter their bots: how many each.
    pub bots_per_owner: Option<u32>,
    pub deadline: Option<DateTime<Utc>>,
    pub is_private: bool,
    pub roster: Vec<RosterRow>,
    pub roster_links: RosterLinks,
    /// Until the end, only the organizer sees the seed, the openings, and so the games.
    pub is_secret: bool,
}

impl HostingDraft {
    /// Sets one of [`KEYS`].
    pub(super) fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match key {
            "start" => self.start = Some(start(text)?),
            "registration" => self.is_open = Some(choice(text, &[("open", true), ("closed", false)])?),
            "deadline" => self.deadline = Some(moment(text)?),
            "bots-per-owner" => self.bots_per_owner = Some(number(text, 1..=MAX_BOTS as u32)?),
            "visibility" => self.is_private = Some(choice(text, &[("public", false), ("private", true)])?),
            "roster" => self.roster = Some(text.into()),
            "roster-links" => self.roster_links = roster_links(text)?,
            _ => self.is_secret = choice(text, &[("true", true), ("false", false)])?,
        }
        Ok(())
    }

    /// A key that makes sense only if owners enter their bots.
    fn key_of_registration(&self) -> Option<&'static str> {
        let given = [
            ("deadline", self.deadline.is_some()),
            ("bots-per-owner", self.bots_per_owner.is_some()),
            ("roster", self.roster.is_some()),
        ];
        given.into_iter().find(|&(_, is_given)| is_given).map(|(key, _)| key)
    }

    pub fn is_open(&self) -> bool {
        self.is_open.unwrap_or(self.key_of_registration().is_some())
    }
}

pub(super) fn roster_links(text: &str) -> Result<RosterLinks, String> {
    choice(text, &[("personal", RosterLinks::Personal), ("shared", RosterLinks::Shared)])
}

pub(super) fn start(text: &str) -> Result<Start, String> {
    let lower = text.to_ascii_lowercase();
    match (lower.as_str(), lower.strip_prefix("nightly")) {
        ("now", _) => Ok(Start::Now),
        ("manual", _) => Ok(Start::Manual),
        (_, Some(time)) => {
            text[text.len() - time.len()..].trim().trim_start_matches("at ").parse().map(Start::Nightly)
        }
        _ if text.starts_with(|c: char| c.is_ascii_digit()) => moment(text).map(Start::At),
        _ => Err(r#"write "now", "manual", "2027-01-15 18:00 Europe/Berlin" or "nightly 02:00 UTC""#.into()),
    }
}

impl Draft {
    fn repeats_its_openings(&self) -> bool {
        self.seed.is_some() || matches!(self.openings, OpeningSource::File(_) | OpeningSource::List(_))
    }

    pub(super) fn hosting(
        &self,
        read: &mut impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Hosting, PlanError> {
        let (asked, is_open) = (&self.hosting, self.hosting.is_open());
        let unasked = if is_open { asked.deadline.map_or(Start::Manual, Start::At) } else { Start::Now };
        let start = asked.start.unwrap_or(unasked);
        match (start, asked.deadline, asked.key_of_registration()) {
            (_, _, Some(key)) if !is_open => {
                return Err(self
                    .refuse(key, r#"this is for open registration; remove it, or registration = "closed""#));
            }
            (Start::Now, ..) if is_open => {
                return Err(self.refuse("start", r#"nobody could enter first; give a time, or "manual""#));
            }
            (Start::At(start), Some(deadline), _) if deadline > start => {
                return Err(
                    self.refuse("deadline", "this is after `start`; make it earlier, or remove `start`")
                );
            }
            (Start::Nightly(_), ..) if asked.is_secret && self.repeats_its_openings() => {
                let cause = "the first night would give away every later one's openings; remove `seed` and `openings`";
                return Err(self.refuse("secret", cause));
            }
            _ if asked.roster.is_some() && asked.is_private == Some(false) => {
                return Err(
                    self.refuse("visibility", "a tournament with a `roster` is private; remove this line")
                );
            }
            _ => {}
        }
        let roster = asked.roster.as_deref().map(|path| {
            let bytes = read(path).map_err(|cause| self.refuse("roster", cause))?;
            read_roster(&bytes).map_err(|cause| PlanError(format!("{path}: {cause}")))
        });
        Ok(Hosting {
            start,
            bots_per_owner: is_open.then(|| asked.bots_per_owner.unwrap_or(1)),
            deadline: asked.deadline,
            is_private: asked.is_private.unwrap_or(asked.roster.is_some()),
            roster: roster.transpose()?.unwrap_or_default(),
            roster_links: asked.roster_links,
            is_secret: asked.is_secret,
        })
    }
}
