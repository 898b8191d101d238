//! The folder that `--out` names. Each game is written as it ends, so that a run can be resumed.

use std::collections::BTreeMap;
use std::fs::{self, File, TryLockError};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};

use arena_sandbox::sha256;
use serde::{Deserialize, Serialize};

use super::{MANIFEST, Manifest, Scorebook, Shelf, ShelfError};
use crate::GameRecord;

pub const JOURNAL: &str = "games.jsonl";
const MODULES: &str = "modules";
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
    #[error(
        "{folder} holds a different tournament: its `bots` differs, since {name} has changed. {cure}, or choose another --out"
    )]
    ChangedBot { folder: PathBuf, name: String, cure: &'static str },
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
    /// As it is stored.
    manifest: Manifest,
    /// With the modules that would play now.
    given: Manifest,
    stored_games: u32,
}

impl Folder {
    /// The module with this hash, if the folder has it whole.
    pub fn kept_module(path: &Path, hash: &str) -> Option<Vec<u8>> {
        let file = hash.bytes().all(|byte| byte.is_ascii_hexdigit()).then(|| module_path(path, hash))?;
        fs::read(file).ok().filter(|module| sha256(module) == hash)
    }

    /// Creates the folder, or checks that it holds this same tournament. `hashes` are the bots' modules'.
    /// The book must have no game yet, and takes the folder's tie-breaks.
    pub fn open(path: &Path, book: &mut Scorebook, hashes: &[String]) -> Result<Folder, FolderError> {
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
        let (given, stored) = (Manifest::new(book, hashes), Manifest::read(path)?);
        let (is_new, manifest) = (stored.is_none(), stored.unwrap_or_else(|| given.clone()));
        let is_orphan = is_new && journal.metadata().map_err(at(path))?.len() > 0;
        if let Some(field) = manifest.difference(&given).or(is_orphan.then_some(MANIFEST)) {
            return Err(FolderError::Different { folder: path.to_owned(), field: field.into() });
        }
        if let Some((name, hash)) = manifest.changed_bot(&given, &book.plan().bots) {
            let cure = match Folder::kept_module(path, hash) {
                Some(_) => "Go on with it as it was, with --kept-modules",
                None => "Restore it",
            };
            return Err(FolderError::ChangedBot { folder: path.to_owned(), name: name.into(), cure });
        }
        book.set_tie_breaks(manifest.tie_breaks);
        let folder = Folder { path: path.to_owned(), journal, manifest, given, stored_games: 0 };
        if is_new {
            folder.save(MANIFEST, &folder.manifest)?;
        }
        Ok(folder)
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
            self.stored_games += 1;
            shelved.map_or(Ok(()), |(shelf, record)| shelf.put(game.number, &record))?;
        }
        // What follows the last whole line is a game that was being written when the run was killed.
        self.journal.set_len(whole_bytes).map_err(at(&path))
    }

    /// Before more games are played: keeps the modules, which are given by their hashes, and notes where a
    /// house bot's has changed.
    pub fn keep_modules(&mut self, modules: BTreeMap<String, Vec<u8>>) -> Result<(), FolderError> {
        for (hash, module) in modules {
            if Folder::kept_module(&self.path, &hash).is_none() {
                fs::create_dir_all(self.path.join(MODULES)).map_err(at(&self.path))?;
                replace(&module_path(&self.path, &hash), &module)?;
            }
        }
        if self.manifest.bots == self.given.bots {
            return Ok(());
        }
        self.manifest.take_bots(&self.given, self.stored_games);
        self.save(MANIFEST, &self.manifest)
    }

    pub fn manifest(&self) -> &Manifest {
        &self.manifest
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
        self.save(STANDINGS, standings)
    }

    fn save(&self, name: &str, content: &impl Serialize) -> Result<(), FolderError> {
        let path = self.path.join(name);
        replace(&path, &serde_json::to_vec_pretty(content).map_err(|cause| at(&path)(cause.into()))?)
    }
}

fn module_path(folder: &Path, hash: &str) -> PathBuf {
    folder.join(MODULES).join(format!("{hash}.wasm"))
}

/// Writes a file whole or not at all.
fn replace(path: &Path, content: &[u8]) -> Result<(), FolderError> {
    let partial = path.with_added_extension("partial");
    let write = || {
        let mut file = File::create(&partial)?;
        file.write_all(content)?;
        file.sync_all()?;
        fs::rename(&partial, path)
    };
    write().map_err(at(path))
}

pub(super) fn without_bom(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> FolderError {
    move |cause| FolderError::Io { path: path.to_owned(), cause }
}
