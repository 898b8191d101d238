//! The bots that can play without a server: the house's, files, projects and native engines.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use arena_rules::Game;
use arena_sandbox::{Program, Sandbox, sha256};
use arena_tournaments::plan::{BotOptions, Draft, Entry};
use arena_tournaments::{BotRef, Contestant, house};

use crate::flags::wrong_call;
use crate::module_file;
use crate::native::{self, NativeEngine};
use crate::project::Project;

/// Compiles a module once, however often it is entered.
pub struct Loader<'a> {
    sandbox: Sandbox,
    /// Paths count from here.
    folder: &'a Path,
    compiled: HashMap<String, Program>,
}

impl<'a> Loader<'a> {
    pub fn new(sandbox: Sandbox, folder: &'a Path) -> Loader<'a> {
        Loader { sandbox, folder, compiled: HashMap::new() }
    }

    /// The bot, and the hash of its module or program. A house bot must play `game`, if that is given.
    pub fn load(&mut self, entry: &Entry, game: Option<Game>) -> Result<(Contestant, String)> {
        let module = self.module(entry, game)?;
        self.contestant(entry, module.as_deref())
    }

    /// A native engine has none.
    pub fn module(&self, Entry { bot, options }: &Entry, game: Option<Game>) -> Result<Option<Vec<u8>>> {
        Ok(Some(match bot {
            BotRef::Exec(_) => return Ok(None),
            BotRef::File(path) => {
                let data = options.files.as_ref().map(|files| self.folder.join(files));
                module_at(&self.folder.join(path), data.as_deref(), self.sandbox.limits().module_bytes)?
            }
            BotRef::Named { owner, name, version: None } if owner.eq_ignore_ascii_case(house::OWNER) => {
                house::find(name, game).map_err(|cause| anyhow!(cause))?.module()
            }
            BotRef::Named { owner, name, .. } if owner.eq_ignore_ascii_case(house::OWNER) => {
                bail!("only a server keeps versions, and each numbers its own; write {owner}/{name}")
            }
            BotRef::Named { .. } => bail!(
                "there is no bot {bot} on this machine: only a server knows owners and versions. \
                 Use house/NAME or a path such as ./bot.wasm, or send the tournament with `arena tournament submit`"
            ),
        }))
    }

    /// As [`Loader::load`], with the module in hand.
    pub fn contestant(&mut self, entry: &Entry, module: Option<&[u8]>) -> Result<(Contestant, String)> {
        let Entry { bot, options } = entry;
        if let BotRef::Exec(command) = bot {
            let engine = NativeEngine::find(command, options.folder.as_deref(), self.folder)
                .context(bot.to_string())?;
            let (hash, tolerance) = (engine.sha256(), options.tolerance.or(Some(native::USUAL_TOLERANCE)));
            let options = Arc::new(BotOptions { tolerance, ..options.clone() });
            return Ok((Contestant { bot: Arc::new(engine), options }, hash));
        }
        let module = module.with_context(|| format!("{bot} has no module"))?;
        let hash = sha256(module);
        if !self.compiled.contains_key(&hash) {
            self.compiled.insert(hash.clone(), self.sandbox.compile(module).context(bot.to_string())?);
        }
        Ok((
            Contestant { bot: Arc::new(self.compiled[&hash].clone()), options: Arc::new(options.clone()) },
            hash,
        ))
    }
}

/// The module in this file, or the one that the project in this folder builds, with the files in `data`.
pub fn module_at(path: &Path, data: Option<&Path>, limit: usize) -> Result<Vec<u8>> {
    let file = if path.is_dir() { Project::open(path)?.build(limit)? } else { path.to_owned() };
    module_file::read(&file, data, limit)
}

/// On the command line, any path that exists will do.
pub fn argument(text: &str) -> Result<BotRef, String> {
    match text.parse() {
        Ok(BotRef::Named { owner, .. }) if owner != house::OWNER && Path::new(text).exists() => {
            Ok(BotRef::File(text.into()))
        }
        Err(_) if Path::new(text).exists() => Ok(BotRef::File(text.into())),
        other => other,
    }
}

/// A project's folder goes by the project's name, unless it is given another.
pub fn entry(bot: BotRef, mut options: BotOptions) -> Entry {
    let project =
        bot.path().map(Path::new).filter(|path| path.is_dir()).and_then(|folder| Project::open(folder).ok());
    options.name = options.name.or(project.map(|project| project.name));
    Entry { bot, options }
}

/// Where no game is given, it is that of the first project among the bots.
pub fn choose_game(draft: &mut Draft) -> Result<()> {
    let mut projects =
        draft.bots.iter().filter_map(|entry| Project::of(Path::new(entry.bot.path()?)).transpose());
    if draft.game.is_none() {
        let project = projects.next().ok_or_else(|| wrong_call("give the game with --game"))??;
        (draft.game, draft.size) = (project.games.first().copied(), draft.size.or(project.size));
    }
    Ok(())
}
