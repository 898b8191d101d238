//! A bot in the list of a tournament, with what is set for it alone.

use arena_referee::{Bank, Span, TimeControl};
use serde::Serialize;
use toml::Value;

use super::values::{above_zero, bank, name, parsed, text_of, unknown_key};
use crate::BotRef;

const KEYS: [&str; 7] = ["name", "move-time", "time", "tolerance", "folder", "files", "info"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BotEntry {
    pub bot: BotRef,
    pub options: BotOptions,
}

/// A tournament's folder stores these as JSON.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct BotOptions {
    pub name: Option<String>,
    pub move_time: Option<Span>,
    pub time: Option<Bank>,
    pub tolerance: Option<Span>,
    /// Where a native engine runs.
    pub folder: Option<String>,
    /// A folder of data files for a module.
    pub files: Option<String>,
    pub info: Vec<(String, String)>,
}

impl From<BotRef> for BotEntry {
    fn from(bot: BotRef) -> BotEntry {
        BotEntry { bot, options: BotOptions::default() }
    }
}

impl BotEntry {
    /// A bot's name in quotes, or a table with that as `bot`.
    pub(super) fn read(value: &Value) -> Result<BotEntry, String> {
        let mut table = match value {
            Value::String(bot) => return bot.parse::<BotRef>().map(BotEntry::from),
            Value::Table(table) => table.clone(),
            _ => return Err(r#"write a list such as ["house/random", "./mine.wasm"]"#.into()),
        };
        let bot =
            table.remove("bot").ok_or(r#"name each bot, as in { bot = "exec:./engine", name = "Mine" }"#)?;
        Ok(BotEntry { bot: text_of(&bot)?.parse()?, options: BotOptions::read(&table.into())? })
    }

    pub fn name(&self) -> String {
        self.options.name.clone().unwrap_or_else(|| self.bot.to_string())
    }

    /// Says why a server cannot take it.
    pub fn check_for_server(&self) -> Result<(), String> {
        let cure = "play this file with `arena tournament run`";
        match self.bot {
            BotRef::Exec(_) => Err(format!(
                "{}: a server never runs a native engine; build it for WASI, or {cure}",
                self.bot
            )),
            _ if self.options != BotOptions::default() => Err(format!(
                "{}: on a server, a bot has no settings of its own; remove them, or {cure}",
                self.bot
            )),
            _ => Ok(()),
        }
    }
}

impl BotOptions {
    pub(super) fn read(value: &Value) -> Result<BotOptions, String> {
        let mut options = BotOptions::default();
        for (key, value) in value.as_table().ok_or(r#"write a table such as { tolerance = "1s" }"#)? {
            let settings = match value {
                Value::Table(info) if key == "info" => {
                    info.iter().map(|(key, value)| (format!("info.{key}"), value)).collect()
                }
                _ => vec![(key.clone(), value)],
            };
            for (key, value) in settings {
                let set = text_of(value).and_then(|text| options.set(&key, &text));
                set.map_err(|cause| format!("`{}`: {cause}", key.escape_debug()))?;
            }
        }
        Ok(options)
    }

    /// A key of `info` is written `info.KEY`.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        let text = text.trim();
        match (key, key.strip_prefix("info.")) {
            ("name", _) => self.name = Some(name(text)?),
            ("move-time", _) => self.move_time = Some(above_zero(parsed(text)?)?),
            ("time", _) => self.time = Some(bank(text)?),
            ("tolerance", _) => self.tolerance = Some(parsed(text)?),
            ("folder", _) => self.folder = Some(text.into()),
            ("files", _) => self.files = Some(text.into()),
            (_, Some(key)) if is_word(key) && !text.contains(char::is_control) => {
                self.info.push((key.into(), text.into()))
            }
            ("info", _) | (_, Some(_)) => {
                return Err("write one word and one line, as in info.max_depth = 8".into());
            }
            _ => return Err(unknown_key(key, &KEYS)),
        }
        Ok(())
    }

    /// These, and from `common` what they leave open.
    pub fn or(self, common: &BotOptions) -> BotOptions {
        let (common, has_time) = (common.clone(), self.time_control().is_some());
        let is_open = |(key, _): &(String, String)| self.info.iter().all(|(own, _)| own != key);
        BotOptions {
            info: common.info.into_iter().filter(is_open).chain(self.info.clone()).collect(),
            name: self.name.or(common.name),
            move_time: if has_time { self.move_time } else { common.move_time },
            time: if has_time { self.time } else { common.time },
            tolerance: self.tolerance.or(common.tolerance),
            folder: self.folder.or(common.folder),
            files: self.files.or(common.files),
        }
    }

    /// A bot that has either kind of time of its own has none of the tournament's.
    pub fn time_control(&self) -> Option<TimeControl> {
        Some(TimeControl { move_time: self.move_time, bank: self.time })
            .filter(|time| *time != TimeControl::default())
    }
}

fn is_word(text: &str) -> bool {
    !text.is_empty() && !text.contains(|c: char| c.is_whitespace() || c.is_control())
}
