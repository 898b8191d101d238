//! The settings as written, in a file or as flags, before they are checked against each other.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use arena_referee::{Bank, ClockKind, Span};
use arena_rules::Game;
use toml::Value;

use super::{MAX_BOTS, MAX_GAMES};
use crate::BotRef;

/// A key of a tournament file, which is also a flag of `arena match`.
pub struct Setting {
    pub key: &'static str,
    pub value_name: &'static str,
    pub help: &'static str,
}

const fn setting(key: &'static str, value_name: &'static str, help: &'static str) -> Setting {
    Setting { key, value_name, help }
}

/// Every key but `bots`.
pub const SETTINGS: [Setting; 14] = [
    setting("game", "GAME", "gomoku, gomoku-standard, renju or othello"),
    setting("size", "N", "Board size, 9 to 20 for Gomoku [default: 15; Othello 8]"),
    setting("games", "N", "Games for each pair; each opening is played with both colours [default: 20]"),
    setting(
        "move-time",
        "TIME",
        "Limit for each move, such as 100ms [default: 100ms, unless --time is given]",
    ),
    setting("time", "BANK+INCREMENT", "Time for the whole game, such as 3m+2s"),
    setting("clock", "KIND", "metered (the same on every machine) or real [default: metered]"),
    setting("startup-time", "TIME", "Time for a bot to start, apart from its moves [default: 1s]"),
    setting("memory", "SIZE", "Memory limit for each bot [default: 350MiB]"),
    setting("move-limit", "N", "Draw the game after so many moves"),
    setting("seed", "N", "Decides the openings and the bots' random numbers [default: a random one]"),
    setting("openings", "FILE|none", "A file with one opening on each line, or none [default: random ones]"),
    setting("name", "TEXT", "The title"),
    setting("format", "FORMAT", "round-robin"),
    setting("pace", "TIME", "On a server: show one game at a time, with this long between moves"),
];

const MAX_NAME_CHARS: usize = 100;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum OpeningSource {
    #[default]
    Random,
    None,
    File(String),
    List(Vec<String>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Draft {
    pub name: Option<String>,
    pub game: Option<Game>,
    pub size: Option<u8>,
    pub games: Option<u32>,
    pub move_time: Option<Span>,
    pub time: Option<Bank>,
    pub clock: ClockKind,
    pub startup_time: Option<Span>,
    pub memory_mib: Option<u32>,
    pub move_limit: Option<u16>,
    pub seed: Option<u64>,
    pub openings: OpeningSource,
    pub pace: Option<Span>,
    pub bots: Vec<BotRef>,
}

impl Draft {
    /// Sets one of [`SETTINGS`] from its text.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let text = text.trim();
        match key {
            "name" => self.name = Some(name(text)?),
            "game" => self.game = Some(parsed(text)?),
            "size" => self.size = Some(number(text, 1..=u8::MAX)?),
            "games" => self.games = Some(number(text, 1..=MAX_GAMES)?),
            "move-time" => self.move_time = Some(above_zero(parsed(text)?)?),
            "time" => {
                self.time = Some(parsed(text).and_then(|bank: Bank| above_zero(bank.initial).and(Ok(bank)))?)
            }
            "clock" => self.clock = text.parse()?,
            "startup-time" => self.startup_time = Some(above_zero(parsed(text)?)?),
            "memory" => self.memory_mib = Some(mebibytes(text)?),
            "move-limit" => self.move_limit = Some(number(text, 1..=400)?),
            "seed" => self.seed = Some(number(text, 0..=u64::MAX)?),
            "openings" if text.eq_ignore_ascii_case("none") => self.openings = OpeningSource::None,
            "openings" if text.eq_ignore_ascii_case("random") => self.openings = OpeningSource::Random,
            "openings" => self.openings = OpeningSource::File(text.to_owned()),
            "pace" => self.pace = Some(parsed::<Span>(text)?).filter(|pace| !pace.0.is_zero()),
            "format" if text.to_lowercase().replace([' ', '_', '-'], "") == "roundrobin" => {}
            "format" => return Err(format!("there is no format `{text}`; use round-robin")),
            _ => return Err(unknown_key(key)),
        }
        Ok(())
    }

    /// Sets any key of a file. A number may be written with or without quotes.
    pub(super) fn set_value(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match (key, value) {
            ("bots", _) => self.bots = bots(value)?,
            ("openings", Value::Array(_)) => {
                let lines = strings(value).filter(|lines| !lines.is_empty());
                self.openings = OpeningSource::List(lines.ok_or(r#"write a list such as ["h8i9", "h8h9"]"#)?);
            }
            _ if !SETTINGS.iter().any(|setting| setting.key == key) => return Err(unknown_key(key)),
            (_, Value::String(text)) => self.set(key, text)?,
            (_, Value::Integer(_) | Value::Float(_) | Value::Datetime(_)) => {
                self.set(key, &value.to_string())?
            }
            _ => return Err(format!("write text in quotes or a number, not a TOML {}", value.type_str())),
        }
        Ok(())
    }
}

fn unknown_key(key: &str) -> String {
    let keys: Vec<_> = SETTINGS.iter().map(|setting| setting.key).chain(["bots"]).collect();
    let typed: String = key.to_lowercase().chars().take(40).collect();
    let nearest = keys.iter().map(|known| (strsim::damerau_levenshtein(&typed, known), known)).min();
    match nearest {
        Some((0..=2, known)) => format!("there is no such key; did you mean `{known}`?"),
        _ => format!("there is no such key; the keys are {}", keys.join(", ")),
    }
}

fn strings(value: &Value) -> Option<Vec<String>> {
    value.as_array()?.iter().map(|item| item.as_str().map(str::to_owned)).collect()
}

fn bots(value: &Value) -> Result<Vec<BotRef>, String> {
    let names = strings(value).ok_or(r#"write a list such as ["house/random", "./mine.wasm"]"#)?;
    if names.len() > MAX_BOTS {
        return Err(format!(
            "there are {} bots, and the limit is {MAX_BOTS}; split the tournament",
            names.len()
        ));
    }
    names.iter().map(|name| name.parse()).collect()
}

fn name(text: &str) -> Result<String, String> {
    let is_fit = (1..=MAX_NAME_CHARS).contains(&text.chars().count()) && !text.contains(char::is_control);
    is_fit
        .then(|| text.to_owned())
        .ok_or_else(|| format!("a name is one line of 1 to {MAX_NAME_CHARS} characters"))
}

fn parsed<T: FromStr<Err: Display>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|error: T::Err| error.to_string())
}

fn number<T: FromStr + PartialOrd + Display>(text: &str, range: RangeInclusive<T>) -> Result<T, String> {
    let number = text.strip_suffix(".0").unwrap_or(text).parse().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| format!("`{text}` is not a whole number from {} to {}", range.start(), range.end()))
}

fn above_zero(span: Span) -> Result<Span, String> {
    if span.0.is_zero() { Err("a bot needs some time; write at least 1us".into()) } else { Ok(span) }
}

/// MB and GB mean MiB and GiB, as they do in Gomocup's rules.
fn mebibytes(text: &str) -> Result<u32, String> {
    let unit = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let scale = match unit.trim().to_lowercase().as_str() {
        "" | "m" | "mb" | "mib" => Some(1),
        "g" | "gb" | "gib" => Some(1024),
        _ => None,
    };
    let size = text[..text.len() - unit.len()]
        .parse::<u32>()
        .ok()
        .zip(scale)
        .and_then(|(count, scale)| count.checked_mul(scale));
    size.filter(|size| (1..=4096).contains(size))
        .ok_or_else(|| format!("`{text}` is not a size from 1MiB to 4GiB; write one such as 350MiB"))
}
