//! The two ways in which a module plays: by exported functions, or as an engine on the standard streams.

mod command;
mod exports;

use arena_players::{EnginePlayer, Player, PlayerFactory, PlayerSetup};

use self::command::Command;
use self::exports::ExportsPlayer;
use crate::abi::{BotKind, MEMORY};
use crate::instance::template::InstanceTemplate;

/// A player's stack, table and the host's own records of it.
const OVERHEAD_BYTES: u64 = 4 << 20;

/// A module from which players are made.
#[derive(Clone)]
pub struct CompiledBot {
    pub(crate) template: InstanceTemplate,
    pub(crate) kind: BotKind,
    pub(crate) bytes: usize,
}

impl CompiledBot {
    /// The host's memory that its code and its files take.
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// The most that a player of any bot takes under this limit.
    pub fn most_memory_of_any(limit: u64) -> u64 {
        limit + OVERHEAD_BYTES
    }
}

impl PlayerFactory for CompiledBot {
    fn most_memory(&self, limit: u64) -> u64 {
        let declared =
            self.template.linked.module().get_export(MEMORY).and_then(|export| export.memory()?.maximum());
        CompiledBot::most_memory_of_any(declared.map_or(limit, |pages| limit.min(pages << 16)))
    }

    fn is_engine(&self) -> bool {
        self.kind == BotKind::Engine
    }

    fn can_be_metered(&self) -> bool {
        true
    }

    fn player(&self, setup: PlayerSetup) -> Box<dyn Player> {
        let template = self.template.clone();
        match self.kind {
            BotKind::Exports => Box::new(ExportsPlayer::new(template, &setup)),
            BotKind::Engine => Box::new(EnginePlayer::new(setup, move |request| {
                Ok(Box::new(Command::new(&template, request)))
            })),
        }
    }
}
