//! The settings as written, in a file or as flags, before they are checked against each other.

use arena_referee::{Bank, ClockKind, Span};
use arena_rules::Game;
use toml::Value;

use super::values::{above_zero, bank, mebibytes, name, number, parsed, text_of};
use super::{BotOptions, Entry, MAX_BOTS, MAX_GAMES, values};

/// A key of a tournament file, which is also a flag of `arena match`.
pub struct Setting {
    pub key: &'static str,
    pub value_name: &'static str,
    pub help: &'static str,
}

const fn setting(key: &'static str, value_name: &'static str, help: &'static str) -> Setting {
    Setting { key, value_name, help }
}

/// Every key but `bots` and `each`.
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
    setting(
        "clock",
        "KIND",
        "metered (the same on every machine) or real [default: metered; real with a native engine]",
    ),
    setting(
        "startup-time",
        "TIME",
        "Time for a bot to start, apart from its moves [default: 1s; 10s with a native engine]",
    ),
    setting("memory", "SIZE", "Memory limit for each bot [default: 350MiB]"),
    setting("move-limit", "N", "Draw the game after so many moves"),
    setting("seed", "N", "Decides the openings and the bots' random numbers [default: a random one]"),
    setting("openings", "FILE|none", "A file with one opening on each line, or none [default: random ones]"),
    setting("name", "TEXT", "The title"),
    setting("format", "FORMAT", "round-robin"),
    setting("pace", "TIME", "On a server: show one game at a time, with this long between moves"),
];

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
    pub clock: Option<ClockKind>,
    pub startup_time: Option<Span>,
    pub memory_mib: Option<u32>,
    pub move_limit: Option<u16>,
    pub seed: Option<u64>,
    pub openings: OpeningSource,
    pub pace: Option<Span>,
    pub bots: Vec<Entry>,
    /// For each bot, where it has nothing of its own.
    pub each: BotOptions,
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
            "time" => self.time = Some(bank(text)?),
            "clock" => self.clock = Some(text.parse()?),
            "startup-time" => self.startup_time = Some(above_zero(parsed(text)?)?),
            "memory" => self.memory_mib = Some(mebibytes(text, 4)?),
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

    /// Sets any key of a file.
    pub(super) fn set_value(&mut self, key: &str, value: &Value) -> Result<(), String> {
        match (key, value) {
            ("bots", _) => self.bots = bots(value)?,
            ("each", _) => self.each = BotOptions::read(value)?,
            ("openings", Value::Array(_)) => {
                let lines = strings(value).filter(|lines| !lines.is_empty());
                self.openings = OpeningSource::List(lines.ok_or(r#"write a list such as ["h8i9", "h8h9"]"#)?);
            }
            _ if !SETTINGS.iter().any(|setting| setting.key == key) => return Err(unknown_key(key)),
            _ => self.set(key, &text_of(value)?)?,
        }
        Ok(())
    }
}

fn unknown_key(key: &str) -> String {
    values::unknown_key(
        key,
        &SETTINGS.iter().map(|setting| setting.key).chain(["bots", "each"]).collect::<Vec<_>>(),
    )
}

fn strings(value: &Value) -> Option<Vec<String>> {
    value.as_array()?.iter().map(|item| item.as_str().map(str::to_owned)).collect()
}

fn bots(value: &Value) -> Result<Vec<Entry>, String> {
    let entries = value.as_array().ok_or(r#"write a list such as ["house/random", "./mine.wasm"]"#)?;
    if entries.len() > MAX_BOTS {
        return Err(format!(
            "there are {} bots, and the limit is {MAX_BOTS}; split the tournament",
            entries.len()
        ));
    }
    entries.iter().map(Entry::read).collect()
}
