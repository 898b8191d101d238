//! The folder that `--out` names. Each game is written as it ends, so that a run can be resumed.

use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use arena_rules::Move;
use arena_sandbox::{METER_VERSION, sha256};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{Scorebook, Shelf, ShelfError};
use crate::plan::{BotOptions, Entry};
use crate::{Format, GameRecord};

const FORMAT_VERSION: u32 = 1;
pub const MANIFEST: &str = "tournament.json";
pub const JOURNAL: &str = "games.jsonl";
const STANDINGS: &str = "standings.json";

#[derive(Debug, thiserror::Error)]
pub enum FolderError {
    #[error("cannot use {path}: {cause}; choose a folder that you can write to")]
    Io { path: PathBuf, cause: io::Error },
    #[error("another run is using {0}; wait for it, or choose another --out")]
    InUse(PathBuf),
    #[error(
        "{folder} holds a different tournament: its `{field}` differs. Restore that, or choose another --out"
    )]
    Different { folder: PathBuf, field: String },
    #[error("{path} is damaged at line {line}: {cause}. Mend that line, or choose another --out")]
    Damaged { path: PathBuf, line: usize, cause: String },
    #[error(transparent)]
    Shelf(#[from] ShelfError),
}

#[derive(Serialize, Deserialize)]
struct JournalLine<N, R> {
    number: u32,
    black: N,
    white: N,
    #[serde(flatten)]
    record: R,
}

pub struct Folder {
    path: PathBuf,
    journal: File,
}

impl Folder {
    /// The seed of the tournament that the folder holds, for resuming a file that names none.
    pub fn stored_seed(path: &Path) -> Option<u64> {
        read_manifest(&path.join(MANIFEST)).ok()??.get("seed")?.as_u64()
    }

    /// Creates the folder, or checks that it holds this same tournament. `hashes` are the bots' modules'.
    /// The book must have no game yet.
    pub fn open(path: &Path, book: &Scorebook, hashes: &[String]) -> Result<Folder, FolderError> {
        fs::create_dir_all(path).map_err(|cause| {
            at(path)(if path.is_file() { io::ErrorKind::NotADirectory.into() } else { cause })
        })?;
        let journal = File::options()
            .create(true)
            .read(true)
            .append(true)
            .open(path.join(JOURNAL))
            .map_err(at(path))?;
        journal.try_lock().map_err(|error| match error {
            TryLockError::WouldBlock => FolderError::InUse(path.to_owned()),
            TryLockError::Error(cause) => at(path)(cause),
        })?;
        let folder = Folder { path: path.to_owned(), journal };
        let wanted = manifest(book, hashes);
        let difference = match read_manifest(&path.join(MANIFEST))? {
            Some(stored) => {
                let differing = wanted
                    .keys()
                    .chain(stored.keys())
                    .filter(|&key| key != "name" && stated(&stored, key) != stated(&wanted, key));
                // The openings follow from other settings, which are then the better thing to name.
                differing.min_by_key(|&key| key == "openings").cloned()
            }
            None if folder.journal.metadata().map_err(at(path))?.len() > 0 => Some(MANIFEST.into()),
            None => return folder.replace(MANIFEST, &wanted).and(Ok(folder)),
        };
        difference.map_or(Ok(folder), |field| Err(FolderError::Different { folder: path.to_owned(), field }))
    }

    /// Gives the book each stored game, and the shelf too.
    pub fn read_games(&mut self, book: &mut Scorebook, shelf: Option<&Shelf>) -> Result<(), FolderError> {
        let path = self.path.join(JOURNAL);
        let (mut reader, mut line, mut whole_bytes) = (BufReader::new(&self.journal), Vec::new(), 0);
        for number in 1.. {
            line.clear();
            reader.read_until(b'\n', &mut line).map_err(at(&path))?;
            if !line.ends_with(b"\n") {
                break;
            }
            whole_bytes += line.len() as u64;
            if line.trim_ascii().is_empty() {
                continue;
            }
            let damaged = |cause| FolderError::Damaged { path: path.clone(), line: number, cause };
            let game: JournalLine<String, GameRecord> =
                serde_json::from_slice(without_bom(&line)).map_err(|error| damaged(error.to_string()))?;
            let shelved = shelf.map(|shelf| (shelf, game.record.clone()));
            if !book.add(game.number, game.record) {
                return Err(damaged(format!(
                    "game {} is there twice, or is not in the schedule",
                    game.number
                )));
            }
            shelved.map_or(Ok(()), |(shelf, record)| shelf.put(game.number, &record))?;
        }
        // What follows the last whole line is a game that was being written when the run was killed.
        self.journal.set_len(whole_bytes).map_err(at(&path))
    }

    pub fn append(
        &mut self,
        number: u32,
        [black, white]: [&str; 2],
        record: &GameRecord,
    ) -> Result<(), FolderError> {
        let line = serde_json::to_vec(&JournalLine { number, black, white, record }).map_err(io::Error::from);
        let written = line.and_then(|line| self.journal.write_all(&[&line[..], b"\n"].concat()));
        written.map_err(at(&self.path))
    }

    pub fn finish(self, standings: &impl Serialize) -> Result<(), FolderError> {
        self.journal.sync_all().map_err(at(&self.path))?;
        self.replace(STANDINGS, standings)
    }

    /// Writes a file whole or not at all.
    fn replace(&self, name: &str, content: &impl Serialize) -> Result<(), FolderError> {
        let (partial, path) = (self.path.join(format!("{name}.partial")), self.path.join(name));
        let write = || {
            let mut file = File::create(&partial)?;
            file.write_all(&serde_json::to_vec_pretty(content)?)?;
            file.sync_all()?;
            fs::rename(&partial, &path)
        };
        write().map_err(at(&path))
    }
}

/// All that decides the games.
fn manifest(book: &Scorebook, hashes: &[String]) -> Map<String, Value> {
    let (plan, names, openings) = (book.plan(), book.names(), book.openings());
    let openings: Vec<_> = openings.0.iter().map(|moves| Move::pack(moves)).collect();
    let bots = names.iter().zip(hashes).zip(&plan.bots).map(|((name, hash), Entry { options, .. })| {
        let mut bot = json!({"name": name, "sha256": hash});
        if *options != BotOptions::default() {
            bot["options"] = json!(options);
        }
        bot
    });
    let own = json!({
        "format_version": FORMAT_VERSION,
        "meter_version": METER_VERSION,
        "name": plan.name,
        "format": plan.format.name(),
        "format_settings": Some(plan.format).filter(|&format| format != Format::RoundRobin),
        "seed": plan.seed,
        "games": plan.games_per_pair,
        "bots": bots.collect::<Vec<_>>(),
        "openings": sha256(&openings.join(&b"\n\xfe"[..])),
    });
    [own, json!(plan.conditions)].iter().filter_map(Value::as_object).flat_map(Map::clone).collect()
}

/// A setting that is absent is the same as one that is null.
fn stated<'a>(manifest: &'a Map<String, Value>, key: &str) -> Option<&'a Value> {
    manifest.get(key).filter(|value| !value.is_null())
}

fn read_manifest(path: &Path) -> Result<Option<Map<String, Value>>, FolderError> {
    let damaged = |error: serde_json::Error| FolderError::Damaged {
        path: path.to_owned(),
        line: error.line(),
        cause: error.to_string(),
    };
    match fs::read(path) {
        Ok(bytes) => serde_json::from_slice(without_bom(&bytes)).map(Some).map_err(damaged),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) => Err(at(path)(error)),
    }
}

fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

fn at(path: &Path) -> impl Fn(io::Error) -> FolderError {
    move |cause| FolderError::Io { path: path.to_owned(), cause }
}
