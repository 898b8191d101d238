//! The bots that can play without a server: the house's, and files.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use arena_rules::Game;
use arena_sandbox::{Program, Sandbox, sha256};
use arena_tournaments::{BotRef, house};

use crate::files;

/// Each bot's program and its module's hash. A module that is entered twice is compiled once.
pub fn load(
    bots: &[BotRef],
    game: Game,
    folder: &Path,
    sandbox: &Sandbox,
) -> Result<(Vec<Program>, Vec<String>)> {
    let mut compiled = HashMap::<String, Program>::new();
    let loaded = bots.iter().map(|bot| {
        let module = module_of(bot, game, folder)?;
        let hash = sha256(&module);
        if !compiled.contains_key(&hash) {
            compiled.insert(hash.clone(), sandbox.compile(&module).context(bot.to_string())?);
        }
        Ok((compiled[&hash].clone(), hash))
    });
    loaded.collect()
}

/// A path counts from `folder`.
fn module_of(bot: &BotRef, game: Game, folder: &Path) -> Result<Vec<u8>> {
    Ok(match bot {
        BotRef::File(path) => files::module(&folder.join(path))?,
        BotRef::Named { owner, name, version: None } if owner.eq_ignore_ascii_case(house::OWNER) => {
            house::find(name, game).map_err(|cause| anyhow!(cause))?.module.to_vec()
        }
        BotRef::Named { owner, name, .. } if owner.eq_ignore_ascii_case(house::OWNER) => {
            bail!("only a server keeps versions, and each numbers its own; write {owner}/{name}")
        }
        BotRef::Named { .. } => bail!(
            "there is no bot {bot} on this machine: only a server knows owners and versions. \
             Use house/NAME or a path such as ./bot.wasm, or send the tournament with `arena tournament submit`"
        ),
    })
}
