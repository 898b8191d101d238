//! Turning an entry into something that plays.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail};
use arena_playing::Contestant;
use arena_rules::Game;
use arena_sandbox::{CompiledBot, Sandbox};
use arena_tournaments::plan::{BotEntry, BotOptions};
use arena_tournaments::{BotRef, house, sha256};

use super::module_file;
use super::native::{self, NativeEngine};
use super::project::Project;

/// Compiles a module once, however often it is entered.
pub struct BotLoader<'a> {
    sandbox: Sandbox,
    /// Paths count from here.
    folder: &'a Path,
    compiled: HashMap<String, CompiledBot>,
}

impl<'a> BotLoader<'a> {
    pub fn new(sandbox: Sandbox, folder: &'a Path) -> BotLoader<'a> {
        BotLoader { sandbox, folder, compiled: HashMap::new() }
    }

    /// The bot, and the hash of its module or program. A house bot must play `game`, if that is given.
    pub fn load(&mut self, entry: &BotEntry, game: Option<Game>) -> Result<(Contestant, String)> {
        let module = self.module(entry, game)?;
        self.contestant(entry, module.as_deref())
    }

    /// A native engine has none.
    pub fn module(
        &self,
        BotEntry { bot, options }: &BotEntry,
        game: Option<Game>,
    ) -> Result<Option<Vec<u8>>> {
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

    /// As [`BotLoader::load`], with the module in hand.
    pub fn contestant(&mut self, entry: &BotEntry, module: Option<&[u8]>) -> Result<(Contestant, String)> {
        let BotEntry { bot, options } = entry;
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
