use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Bank, Span};

/// Raise this with any change to what the sandbox charges a bot, a new major version of wasmtime included.
/// Metered games repeat exactly within one version.
pub const METER_VERSION: i32 = 1;

/// How a bot's time is measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ClockKind {
    /// Counted from the instructions that a bot runs, so the same on every machine.
    #[default]
    Metered,
    Real,
}

impl FromStr for ClockKind {
    type Err = String;

    fn from_str(text: &str) -> Result<ClockKind, String> {
        match text.trim().to_ascii_lowercase().as_str() {
            "metered" => Ok(ClockKind::Metered),
            "real" => Ok(ClockKind::Real),
            _ => Err(format!("there is no clock `{text}`; use metered or real")),
        }
    }
}

/// A limit per move, a bank, both or neither.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, ToSchema)]
pub struct TimeControl {
    /// The limit for a move, such as `100ms`.
    #[schema(value_type = Option<String>)]
    pub move_time: Option<Span>,
    /// The bank and its increment, such as `3m+2s`.
    #[serde(rename = "time")]
    #[schema(value_type = Option<String>)]
    pub bank: Option<Bank>,
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.bank, self.move_time) {
            (Some(bank), Some(limit)) => write!(f, "{bank}, at most {limit} a move"),
            (Some(bank), None) => bank.fmt(f),
            (None, Some(limit)) => write!(f, "{limit} a move"),
            (None, None) => f.write_str("no time limit"),
        }
    }
}

/// One seat's clock.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Clock {
    control: TimeControl,
    pub bank: Option<Duration>,
    pub used: Duration,
}

impl Clock {
    pub fn new(control: TimeControl) -> Clock {
        Clock { control, bank: control.bank.map(|bank| bank.initial.0), used: Duration::ZERO }
    }

    /// The longest that the next move may take.
    pub fn allowance(&self) -> Option<Duration> {
        self.bank.into_iter().chain(self.control.move_time.map(|limit| limit.0)).min()
    }

    pub fn charge(&mut self, used: Duration) {
        self.used += used;
        self.bank = self.bank.map(|left| left.saturating_sub(used));
    }

    pub fn add_increment(&mut self) {
        self.bank = self.bank.zip(self.control.bank).map(|(left, bank)| left + bank.increment.0);
    }
}
