//! The arena's own format: `{"arena_record": 1, "games": [...]}`, where a game is a [`Record`]. The games that
//! commands, folders and the API write have a part of its fields, and are read alike.

mod setting;
mod spans;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use setting::{Conditions, Setting};
use spans::Failure;

use crate::draft::{Draft, Rule};
use crate::reading::Reader;
use crate::text::LineCounter;
use crate::{Assumed, Cause, Problem, Record, about, limits};

/// It rises only when an older arena would misread a file. New fields leave it as it is.
pub const VERSION: u64 = 1;
pub(crate) const FOOT: &str = "\n]}\n";

pub(crate) fn head() -> String {
    format!(r#"{{"arena_record":{VERSION},"games":["#)
}

pub(crate) fn write(record: &Record) -> String {
    serde_json::to_string(record).expect("a record has only text for keys")
}

/// One value at the top of the text: a document with games, a list of games, or a game.
#[derive(Default)]
struct Document<'a> {
    version: Option<u64>,
    setting: Option<Setting>,
    games: Vec<&'a str>,
}

pub(crate) fn read(text: &str, reader: &mut Reader) -> Result<(), Problem> {
    let manifest = reader.options.companions.manifest.and_then(Setting::of_manifest).unwrap_or_default();
    let mut counter = LineCounter::new(text);
    if has_a_game_on_each_line(text) {
        let mut games = text.lines().filter(|line| !line.trim().is_empty());
        return games.try_for_each(|game| add(game, counter.of(game), &manifest, true, reader));
    }
    let mut rest = text;
    while !rest.trim_start().is_empty() {
        let mut document = Document::default();
        let failure = document.take(&mut rest).err();
        if let Some(version) = document.version.filter(|&version| version > VERSION) {
            return Err(Cause::NewerVersion { version }.into());
        }
        for game in document.games {
            let setting = document.setting.as_ref().unwrap_or(&manifest);
            add(game, counter.of(game), setting, document.version.is_none(), reader)?;
        }
        // The games before the damage are kept. After it, nothing can be trusted to be where it seems.
        if let Some((cause, place)) = failure {
            let problem = cause.at(counter.of(place));
            let ends_all = reader.collection.count == 0 || problem.cause == Cause::TooManyGames;
            return if ends_all { Err(problem) } else { reader.add(None, Err(problem)) };
        }
    }
    Ok(())
}

/// Then a damaged line costs only its own game.
fn has_a_game_on_each_line(text: &str) -> bool {
    let is_game = |mut line: &str| {
        let mut has_moves = false;
        let taken = spans::members(&mut line, |key, rest| {
            has_moves |= key == "moves";
            spans::value(rest).map(drop)
        });
        taken.is_ok() && has_moves && line.trim().is_empty()
    };
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let (first, second) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    is_game(first) || first.contains("\"black\"") && !first.contains("\"games\"") && is_game(second)
}

impl<'a> Document<'a> {
    fn take(&mut self, rest: &mut &'a str) -> Result<(), Failure<'a>> {
        let start = rest.trim_start();
        if start.starts_with('[') {
            return self.take_games(rest);
        }
        let mut is_game = false;
        spans::members(rest, |key, rest| {
            if key == "games" && rest.trim_start().starts_with('[') {
                return self.take_games(rest);
            }
            let value = spans::value(rest)?;
            match key {
                "moves" => is_game = true,
                "arena_record" => self.version = Some(parse(value).map_err(|cause| (cause, value))?),
                "conditions" => {
                    self.setting.get_or_insert_default().conditions =
                        parse(value).map_err(|cause| (cause, value))?
                }
                "name" => self.setting.get_or_insert_default().name = parse(value).ok(),
                "bots" => self.setting.get_or_insert_default().set_bots(parse(value).unwrap_or_default()),
                _ => {}
            }
            Ok(())
        })?;
        self.games.extend(is_game.then(|| &start[..start.len() - rest.len()]));
        Ok(())
    }

    fn take_games(&mut self, rest: &mut &'a str) -> Result<(), Failure<'a>> {
        spans::items(rest, ['[', ']'], |rest| {
            self.games.push(spans::value(rest)?);
            if self.games.len() > limits::GAMES as usize { Err((Cause::TooManyGames, *rest)) } else { Ok(()) }
        })
    }
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Cause> {
    if text.len() > limits::JSON_GAME_BYTES || spans::has_more_values(text, limits::JSON_VALUES) {
        return Err(Cause::TooLong);
    }
    serde_json::from_str(text).map_err(|error| cause(&error))
}

/// Without serde's line and column, which count from the start of the game.
fn cause(error: &serde_json::Error) -> Cause {
    let text = error.to_string();
    let detail =
        text.rsplit_once(" at line ").map_or(text.as_str(), |(detail, _)| detail).chars().take(200).collect();
    if error.is_eof() { Cause::CutShort } else { Cause::Json { detail } }
}

/// A game `is_scheduled` if its number is its place in a tournament.
fn add(
    text: &str,
    line: usize,
    setting: &Setting,
    is_scheduled: bool,
    reader: &mut Reader,
) -> Result<(), Problem> {
    let fields = parse::<Map<String, Value>>(text);
    let number = fields.as_ref().ok().and_then(|fields| u32::deserialize(fields.get("number")?).ok());
    let mut draft = fields.and_then(|fields| draft(fields, setting));
    if let (Ok(draft), Some(number), true) = (&mut draft, number, is_scheduled) {
        draft.record.about.entry(about::ROUND.into()).or_insert(number.to_string());
    }
    reader.add_numbered(number, Some(line), draft)
}

fn draft(mut fields: Map<String, Value>, setting: &Setting) -> Result<Draft, Cause> {
    fn field<T: DeserializeOwned>(value: Option<Value>) -> Result<Option<T>, Cause> {
        serde_json::from_value(value.unwrap_or_default()).map_err(|error| cause(&error))
    }
    fields.retain(|_, value| !value.is_null());
    let conditions = field::<Conditions>(fields.remove("conditions"))?.unwrap_or(setting.conditions);
    // The replay chooses the variant, so a stand-in goes in its place.
    let game = field(fields.insert("game".into(), json!("gomoku")))?.or(conditions.game);
    let size = field(fields.insert("size".into(), json!(15)))?.or(conditions.size);
    fields.entry("opening").or_insert(json!(0));
    fields.entry("micros").or_insert(json!([]));
    let mut record: Record = serde_json::from_value(fields.into()).map_err(|error| cause(&error))?;
    if ![0, record.transcript.moves.len()].contains(&record.transcript.micros.len()) {
        return Err(Cause::Inconsistent { field: "micros" });
    }
    setting.complete(conditions, &mut record);
    let rule = match game {
        Some(game) if record.assumed.contains(&Assumed::Game) => Rule::Guessed(game),
        Some(game) => Rule::Stated(game),
        None => Rule::guessed(&record.transcript.moves),
    };
    let size = size.filter(|_| !record.assumed.contains(&Assumed::Size));
    Ok(Draft { record, size, ..Draft::new(rule) })
}
