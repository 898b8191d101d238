//! The settings as written, in a file or as flags, before they are checked against each other.

use std::collections::BTreeMap;

use arena_referee::{Bank, ClockKind, Span};
use arena_rules::Game;
use toml::Value;

use super::format::FormatDraft;
use super::hosting::{self, HostingDraft};
use super::values::{above_zero, bank, decimal, mebibytes, name, number, parsed, text_of};
use super::{BotOptions, Entry, MAX_BOTS, MAX_GAMES, OpeningSource, values};

/// A key of a tournament file, which is also a flag of `arena match`.
pub struct Setting {
    pub key: &'static str,
    pub value_name: &'static str,
    pub help: &'static str,
}

const fn setting(key: &'static str, value_name: &'static str, help: &'static str) -> Setting {
    Setting { key, value_name, help }
}

/// Every key but `bots`, `each` and those of [`hosting`].
pub const SETTINGS: [Setting; 24] = [
    setting("game", "GAME", "gomoku, gomoku-standard, renju or othello"),
    setting("size", "N", "Board size, 9 to 20 for Gomoku [default: 15; Othello 8]"),
    setting(
        "games",
        "N",
        "Games for each pair; each opening is played with both colours [default: 20; an SPRT stops by 20000]",
    ),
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
    setting(
        "openings",
        "FILE|none",
        "book, random, swap2, none, or a file with one on each line [default: book]",
    ),
    setting("name", "TEXT", "The title"),
    setting("format", "FORMAT", "round-robin, gauntlet, swiss, knockout or sprt [default: round-robin]"),
    setting("challengers", "N", "Gauntlet: so many bots at the top of the list play the rest [default: 1]"),
    setting("rounds", "N", "Swiss: the number of rounds [default: by the number of bots]"),
    setting("tie-break-games", "N", "Knockout: the most games that a level match goes on for [default: 10]"),
    setting("elo0", "ELO", "SPRT: a lead of the first bot's at which the test should fail [default: 0]"),
    setting("elo1", "ELO", "SPRT: a lead at which it should pass [default: 10]"),
    setting("alpha", "CHANCE", "SPRT: the chance to pass at elo0 [default: 0.05]"),
    setting("beta", "CHANCE", "SPRT: the chance to fail at elo1 [default: 0.05]"),
    setting("sprt-model", "MODEL", "SPRT: whether those are logistic or normalized Elo [default: logistic]"),
    setting("anchor", "BOT", "The bot whose rating is fixed [default: none; the mean is 1500]"),
    setting("anchor-elo", "ELO", "Its rating [default: 1500]"),
    setting("pace", "TIME", "On a server: show one game at a time, with this long between moves"),
];

#[derive(Clone, Debug, Default, PartialEq)]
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
    pub anchor: Option<String>,
    pub anchor_elo: Option<f64>,
    pub format: FormatDraft,
    pub hosting: HostingDraft,
    /// Where each key stands, if this came from a file.
    pub lines: BTreeMap<String, usize>,
}

impl Draft {
    /// Sets any key but `bots` and `each` from its text.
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
            "openings" => self.openings = OpeningSource::read(text),
            "pace" => self.pace = Some(parsed::<Span>(text)?).filter(|pace| !pace.0.is_zero()),
            "anchor" => self.anchor = Some(text.into()),
            "anchor-elo" => self.anchor_elo = Some(decimal(text, -10_000.0..=10_000.0)?),
            _ if key == "format" || FormatDraft::owner_of(key).is_some() => self.format.set(key, text)?,
            _ if hosting::KEYS.contains(&key) => self.hosting.set(key, text)?,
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
            _ if !keys().contains(&key) => return Err(unknown_key(key)),
            _ => self.set(key, &text_of(value)?)?,
        }
        Ok(())
    }
}

fn keys() -> Vec<&'static str> {
    SETTINGS.iter().map(|setting| setting.key).chain(["bots", "each"]).chain(hosting::KEYS).collect()
}

fn unknown_key(key: &str) -> String {
    values::unknown_key(key, &keys())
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
