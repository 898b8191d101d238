//! The one bot that a command is about.

use std::path::Path;

use anyhow::Result;
use arena_playing::Contestant;
use arena_rules::Game;
use arena_tournaments::BotRef;
use arena_tournaments::plan::BotEntry;
use clap::Args;

use crate::bots::{self, BotLoader, Project};
use crate::flags::{SandboxFlags, bot_option, bot_options};

#[derive(Args)]
pub struct BotArgument {
    /// A project's folder, a .wasm file, house/NAME or exec:COMMAND
    #[arg(default_value = ".", value_parser = bots::parse_argument)]
    pub bot: BotRef,
    /// A folder of data files for the module
    #[arg(long, value_name = "DIR")]
    files: Option<String>,
    /// An engine's folder, tolerance or info.KEY; repeat the flag for more
    #[arg(long, value_name = "KEY=VALUE", value_parser = bot_option)]
    set: Vec<(String, String)>,
}

impl BotArgument {
    pub fn entry(&self) -> BotEntry {
        let mut options = bot_options(&self.set);
        options.files = self.files.clone().or(options.files);
        bots::entry(self.bot.clone(), options)
    }

    pub fn project(&self) -> Result<Option<Project>> {
        self.bot.path().map_or(Ok(None), |path| Project::of(Path::new(path)))
    }

    pub fn load(&self, game: Option<Game>, flags: &SandboxFlags) -> Result<Contestant> {
        // One more, since a served engine that is started anew overlaps the old one for a moment.
        Ok(BotLoader::new(flags.sandbox(2)?, Path::new("")).load(&self.entry(), game)?.0)
    }
}
