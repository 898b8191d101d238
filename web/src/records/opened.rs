//! Files that were opened together. They are read whole once, for a summary; a page then reads only its own games.

use std::collections::HashMap;

use actix_web::http::StatusCode;
use actix_web::web;
use arena_records::{Collection, Companions, Encoding, Opened, Options, Problem, read, sift};
use arena_rules::Game;
use arena_sandbox::sha256;
use arena_store::Store;
use arena_store::archive::OPENED_DAYS;
use arena_tournaments::local::MANIFEST;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tokio::sync::Semaphore;

use crate::error::{Result, WebError};
use crate::language::Language;
use crate::views::reading::Told;

/// The rest are counted.
const REFUSALS_KEPT: usize = 1000;

/// A large file takes a core for a second or so.
static READERS: Semaphore = Semaphore::const_new(2);

/// What the reader has said, in place of what files say or leave open.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Reading {
    pub game: Option<Game>,
    pub size: Option<u8>,
    pub encoding: Option<String>,
}

/// The database keeps this as JSON, so a field may be added only with a default.
#[derive(Default, Serialize, Deserialize)]
pub struct OpenedFile {
    pub code: String,
    pub reading: Reading,
    names: Vec<String>,
    /// The positions of WTHOR's players and tournaments, and of a run's manifest.
    companions: [Option<usize>; 3],
    /// The other files, but for those that are refused whole.
    parts: Vec<Part>,
    pub opened: u64,
    /// The number of the first game that opens.
    pub first: i64,
    assumed: u64,
    pub refused: u64,
    refusals: Vec<Refusal>,
}

#[derive(Serialize, Deserialize)]
struct Part {
    position: usize,
    format: String,
    /// A game's number here is its number in its file, and this.
    offset: i64,
    /// Its first and last, in the file.
    numbers: [u32; 2],
    /// A tournament's numbers may have gaps.
    is_dense: bool,
    remarks: Vec<Told>,
}

#[derive(Serialize, Deserialize)]
struct Refusal {
    position: usize,
    /// `None` if it is the whole file.
    number: Option<i64>,
    cause: Told,
}

impl OpenedFile {
    /// It is stored only if some game opens.
    pub async fn open(store: &Store, files: Vec<(String, Vec<u8>)>, reading: Reading) -> Result<OpenedFile> {
        let (opened, files) = on_a_thread(move || (OpenedFile::survey(&files, reading), files)).await?;
        if opened.opened > 0 {
            let parts: Vec<_> = files.iter().map(|(_, bytes)| &bytes[..]).collect();
            store.keep_opened(&opened.code, &json!(opened), &parts).await?;
        }
        Ok(opened)
    }

    pub async fn load(store: &Store, code: &str) -> Result<OpenedFile> {
        serde_json::from_value(store.opened_summary(code).await?.ok_or_else(gone)?)
            .map_err(WebError::internal)
    }

    pub async fn read_again(self, store: &Store, reading: Reading) -> Result<OpenedFile> {
        let mut bytes = self.bytes(store, 0..self.names.len()).await?;
        let files = self
            .names
            .into_iter()
            .enumerate()
            .map(|(at, name)| (name, bytes.remove(&at).unwrap_or_default()));
        OpenedFile::open(store, files.collect(), reading).await
    }

    fn survey(files: &[(String, Vec<u8>)], reading: Reading) -> OpenedFile {
        let hashes: Vec<_> = files.iter().map(|(name, bytes)| (name, sha256(bytes))).collect();
        let code = sha256(json!([hashes, reading]).to_string().as_bytes())[..24].to_owned();
        let names: Vec<_> = files.iter().map(|(name, _)| name.replace(char::is_control, " ")).collect();
        let companions = [".jou", ".trn", MANIFEST].map(|end| {
            names.iter().position(|name| name.to_lowercase().ends_with(end)).filter(|_| names.len() > 1)
        });
        let mut all = OpenedFile { code, reading, names, companions, ..OpenedFile::default() };
        for (position, (_, bytes)) in
            files.iter().enumerate().filter(|(at, _)| !companions.contains(&Some(*at)))
        {
            let (mut numbers, mut assumed) = (Vec::new(), 0);
            let count = |game: &Opened| {
                numbers.push(game.number);
                assumed += u64::from(!game.record.assumed.is_empty());
                false
            };
            match sift(bytes, &options(&all.reading, companions.map(|at| Some(&files[at?].1[..]))), count) {
                Ok(collection) => all.add(position, &collection, &numbers),
                Err(problem) => all.refuse(position, None, &problem),
            }
            all.assumed += assumed;
        }
        all
    }

    fn add(&mut self, position: usize, collection: &Collection, opened: &[u32]) {
        let offset = self
            .parts
            .last()
            .map_or(0, |last| last.offset + i64::from(last.numbers[1]) + i64::from(opened.contains(&0)));
        let all = opened.iter().copied().chain(collection.refused.iter().map(|game| game.number));
        let numbers = [all.clone().min(), all.max()].map(Option::unwrap_or_default);
        if let (0, Some(&first)) = (self.opened, opened.iter().min()) {
            self.first = offset + i64::from(first);
        }
        self.opened += opened.len() as u64;
        for game in &collection.refused {
            self.refuse(position, Some(offset + i64::from(game.number)), &game.problem);
        }
        let format = collection.format.name().into();
        let (is_dense, remarks) = (
            numbers[1] - numbers[0] < collection.count,
            collection.remarks.iter().map(Told::remark).collect(),
        );
        self.parts.push(Part { position, format, offset, numbers, is_dense, remarks });
    }

    fn refuse(&mut self, position: usize, number: Option<i64>, problem: &Problem) {
        self.refused += 1;
        if self.refusals.len() < REFUSALS_KEPT {
            self.refusals.push(Refusal { position, number, cause: Told::problem(problem) });
        }
    }

    /// The games that open among the next `count` after this number, each with its number, and the number to go on
    /// after if there are more.
    pub async fn games(
        &self,
        store: &Store,
        after: i64,
        count: u32,
    ) -> Result<(Vec<(i64, Opened)>, Option<i64>)> {
        let (mut wanted, mut room, mut reached) = (Vec::new(), count, after);
        for part in self.parts.iter().filter(|part| part.offset + i64::from(part.numbers[1]) > after) {
            let first = (after + 1 - part.offset).clamp(part.numbers[0].into(), u32::MAX.into()) as u32;
            let last = if part.is_dense {
                first.saturating_add(room - 1).min(part.numbers[1])
            } else {
                part.numbers[1]
            };
            wanted.push((part.position, part.offset, [first, last]));
            (room, reached) =
                (room.saturating_sub((last - first).saturating_add(1)), part.offset + i64::from(last));
            if room == 0 {
                break;
            }
        }
        let mut games = self.read(store, wanted).await?.0;
        if games.len() > count as usize {
            games.truncate(count as usize);
            reached = games.last().map_or(reached, |(number, _)| *number);
        }
        let end = self.parts.last().map_or(0, |last| last.offset + i64::from(last.numbers[1]));
        Ok((games, (reached < end).then_some(reached)))
    }

    pub async fn game(&self, store: &Store, number: i64, language: Language) -> Result<Opened> {
        let part = self.part_with(number).ok_or_else(WebError::no_such_address)?;
        let (mut games, problems) =
            self.read(store, vec![(part.position, part.offset, [(number - part.offset) as u32; 2])]).await?;
        match (games.drain(..).next(), problems.first()) {
            (Some((_, game)), _) => Ok(game),
            (None, Some(problem)) => {
                Err(WebError::invalid(Told::problem(problem).read(language).trim_end_matches(['.', '。'])))
            }
            (None, None) => Err(WebError::no_such_address()),
        }
    }

    /// Those about the file that has this game.
    pub fn remarks_at(&self, number: i64) -> impl Iterator<Item = &Told> {
        self.part_with(number).into_iter().flat_map(|part| &part.remarks)
    }

    fn part_with(&self, number: i64) -> Option<&Part> {
        let has = |part: &&Part| {
            (part.offset + i64::from(part.numbers[0])..=part.offset + i64::from(part.numbers[1]))
                .contains(&number)
        };
        self.parts.iter().find(has)
    }

    /// For each part that is wanted: its position, its offset, and the first and last number in it.
    async fn read(
        &self,
        store: &Store,
        wanted: Vec<(usize, i64, [u32; 2])>,
    ) -> Result<(Vec<(i64, Opened)>, Vec<Problem>)> {
        let (reading, companions) = (self.reading.clone(), self.companions);
        let bytes = self
            .bytes(store, wanted.iter().map(|part| part.0).chain(companions.into_iter().flatten()))
            .await?;
        on_a_thread(move || {
            let options = options(&reading, companions.map(|at| Some(&bytes.get(&at?)?[..])));
            let (mut games, mut problems) = (Vec::new(), Vec::new());
            for (position, offset, numbers) in wanted {
                let Ok(found) = read(&bytes[&position], &Options { only: Some(numbers), ..options }) else {
                    continue;
                };
                games.extend(found.games.into_iter().map(|game| (offset + i64::from(game.number), game)));
                problems.extend(found.refused.into_iter().map(|game| game.problem));
            }
            (games, problems)
        })
        .await
    }

    async fn bytes(
        &self,
        store: &Store,
        positions: impl Iterator<Item = usize>,
    ) -> Result<HashMap<usize, Vec<u8>>> {
        let positions: Vec<_> = positions.map(|position| position as i32).collect();
        let found = store.opened_parts(&self.code, &positions).await?;
        if found.len() < positions.len() {
            return Err(gone());
        }
        Ok(found.into_iter().map(|(position, bytes)| (position as usize, bytes)).collect())
    }

    /// For `opened` in `templates/open-parts.html`.
    pub fn values(&self, language: Language) -> Value {
        let files = self.names.len() - self.companions.iter().flatten().count();
        let name = match self.parts.first().map(|part| self.names[part.position].as_str()) {
            _ if files > 1 => language.say("many-files", json!({"count": files})),
            None | Some("") => language.word("pasted-text"),
            Some(name) => name.to_owned(),
        };
        let refusals = self.refusals.iter().map(|Refusal { position, number, cause }| {
            json!({"file": (files > 1).then(|| &self.names[*position]), "number": number, "cause": cause.read(language)})
        });
        let mut formats: Vec<_> = self.parts.iter().map(|part| &part.format).collect();
        let mut remarks: Vec<_> =
            self.parts.iter().flat_map(|part| &part.remarks).map(|told| told.read(language)).collect();
        formats.sort_unstable();
        formats.dedup();
        remarks.sort_unstable();
        remarks.dedup();
        json!({
            "code": self.code,
            "name": name,
            "formats": formats,
            "reading": self.reading,
            "opened": self.opened,
            "assumed": self.assumed,
            "refused": self.refused,
            "refusals": refusals.collect::<Vec<_>>(),
            "remarks": remarks,
            "days": OPENED_DAYS,
        })
    }
}

fn options<'a>(reading: &Reading, [players, tournaments, manifest]: [Option<&'a [u8]>; 3]) -> Options<'a> {
    let encoding =
        reading.encoding.as_ref().and_then(|name| Encoding::for_label_no_replacement(name.as_bytes()));
    let companions = Companions { players, tournaments, manifest };
    Options { game: reading.game, size: reading.size, encoding, only: None, companions }
}

async fn on_a_thread<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> Result<T> {
    let turn = READERS.acquire().await.map_err(WebError::internal)?;
    let work = move || (work(), turn).0;
    web::block(work).await.map_err(WebError::internal)
}

fn gone() -> WebError {
    let cause =
        format!("this file is not here; one that is opened is kept for {OPENED_DAYS} days, so open it again");
    WebError::new(StatusCode::NOT_FOUND, cause).translated_as("file-is-gone")
}
