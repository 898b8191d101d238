//! Times as people write them: `100ms`, `1.5s`, `3m+2s`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// Largest first, which is how a span chooses the unit that it is written in.
const UNITS: [(&[&str], u64); 5] = [
    (&["h", "hour", "hours"], 3_600_000_000),
    (&["m", "min", "minute", "minutes"], 60_000_000),
    (&["s", "sec", "second", "seconds"], 1_000_000),
    (&["ms"], 1_000),
    (&["us", "µs"], 1),
];

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TimeTextError {
    #[error("cannot read `{0}` as a time; write a number and a unit, such as 100ms, 1.5s or 3m")]
    Unreadable(String),
    #[error("`{0}` is too long; the limit is 24h")]
    TooLong(String),
}

/// A length of time of at most a day, in whole microseconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Span(pub Duration);

impl Span {
    pub const LONGEST: Duration = Duration::from_secs(24 * 3600);

    pub const fn from_millis(millis: u64) -> Span {
        Span(Duration::from_millis(millis))
    }
}

impl FromStr for Span {
    type Err = TimeTextError;

    fn from_str(text: &str) -> Result<Span, TimeTextError> {
        let unreadable = || TimeTextError::Unreadable(text.to_owned());
        let lower = text.trim().to_lowercase();
        let unit = lower.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        let number: f64 = lower[..lower.len() - unit.len()].parse().map_err(|_| unreadable())?;
        if number == 0.0 && unit.is_empty() {
            return Ok(Span(Duration::ZERO));
        }
        let (_, micros) =
            UNITS.iter().find(|(names, _)| names.contains(&unit.trim())).ok_or_else(unreadable)?;
        let span = Duration::from_micros((number * *micros as f64).round() as u64);
        if span > Span::LONGEST { Err(TimeTextError::TooLong(text.to_owned())) } else { Ok(Span(span)) }
    }
}

impl fmt::Display for Span {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let micros = self.0.as_micros() as u64;
        match UNITS.iter().find(|(_, unit)| micros > 0 && micros.is_multiple_of(*unit)) {
            Some((names, unit)) => write!(f, "{}{}", micros / unit, names[0]),
            None => f.write_str("0s"),
        }
    }
}

/// Time for the whole game, and what each move adds to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Bank {
    pub initial: Span,
    pub increment: Span,
}

impl FromStr for Bank {
    type Err = TimeTextError;

    fn from_str(text: &str) -> Result<Bank, TimeTextError> {
        let (initial, increment) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Bank { initial: initial.parse()?, increment: increment.parse()? })
    }
}

impl fmt::Display for Bank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.initial, self.increment)
    }
}

macro_rules! stored_as_text {
    ($($kind:ty),*) => {$(
        impl TryFrom<String> for $kind {
            type Error = TimeTextError;

            fn try_from(text: String) -> Result<Self, TimeTextError> {
                text.parse()
            }
        }

        impl From<$kind> for String {
            fn from(value: $kind) -> String {
                value.to_string()
            }
        }
    )*};
}

stored_as_text!(Span, Bank);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_has_one_written_form() {
        for (typed, written) in
            [("100ms", "100ms"), (" 0.1 S", "100ms"), ("90s", "90s"), ("120 sec", "2m"), ("0", "0s")]
        {
            assert_eq!(typed.parse::<Span>().unwrap().to_string(), written);
        }
        assert_eq!("3m + 2s".parse::<Bank>().unwrap().to_string(), "3m+2s");
        assert_eq!("10s".parse::<Bank>().unwrap().to_string(), "10s+0s");
    }

    #[test]
    fn a_bare_number_or_an_absurd_time_is_refused() {
        for text in ["100", "-1s", "", "1,5s", "fast", "1e9s"] {
            assert_eq!(text.parse::<Span>(), Err(TimeTextError::Unreadable(text.into())));
        }
        assert!(matches!("99999999999999999999999h".parse::<Span>(), Err(TimeTextError::TooLong(_))));
    }
}
