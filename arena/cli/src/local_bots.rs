//! The bots that can play without a server: the house's, and files.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use arena_rules::Game;
use arena_sandbox::{Program, Sandbox, sha256};
use arena_tournaments::{BotRef, house};

use crate::files;

#[derive(Clone)]
pub struct LocalBot {
    pub program: Program,
    pub sha256: String,
}

/// A path counts from `folder`.
pub fn load(bot: &BotRef, game: Game, folder: &Path, sandbox: &Sandbox) -> Result<LocalBot> {
    let module = match bot {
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
    };
    Ok(LocalBot { program: sandbox.compile(&module).context(bot.to_string())?, sha256: sha256(&module) })
}
