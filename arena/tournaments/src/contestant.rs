//! A bot as it is entered, and its seat in one game.

use std::fs::File;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use arena_players::{Bot, HostFault, Player, Reply, Setup};
use arena_referee::TimeControl;
use arena_rules::Position;
use arena_sdk::Rng;
use arena_sdk::wire::Request;

use crate::Conditions;
use crate::plan::BotOptions;

#[derive(Clone)]
pub struct Contestant {
    pub bot: Arc<dyn Bot>,
    pub options: Arc<BotOptions>,
}

/// Who plays one colour.
pub struct Side {
    pub player: Box<dyn Player>,
    pub seed: u64,
    pub time: TimeControl,
}

impl Contestant {
    pub fn new(bot: impl Bot + 'static) -> Contestant {
        Contestant { bot: Arc::new(bot), options: Arc::default() }
    }

    pub fn most_memory(&self, conditions: &Conditions) -> u64 {
        self.bot.most_memory(conditions.memory_bytes())
    }

    pub fn side(&self, conditions: &Conditions, seed: u64) -> Side {
        self.side_with(conditions, seed, self.setup(conditions))
    }

    /// An engine's conversation is written to this file.
    pub fn transcribed_side(
        &self,
        conditions: &Conditions,
        seed: u64,
        path: &Path,
    ) -> Result<Side, HostFault> {
        if !self.bot.is_engine() {
            // One from an earlier run would pass for this game's.
            let _ = std::fs::remove_file(path);
            return Ok(self.side(conditions, seed));
        }
        let file = File::create(path)
            .map_err(|cause| HostFault::Runtime(format!("cannot write {}: {cause}", path.display())))?;
        Ok(self.side_with(
            conditions,
            seed,
            Setup { transcript: Some(Box::new(file)), ..self.setup(conditions) },
        ))
    }

    /// A fresh instance for each move, so that a game which waits for a person holds no memory.
    pub fn side_against_person(&self, conditions: &Conditions, seed: u64) -> Side {
        let player = Box::new(Forgetful { contestant: self.clone(), conditions: *conditions });
        Side { player, seed, time: conditions.time }
    }

    fn side_with(&self, conditions: &Conditions, seed: u64, setup: Setup) -> Side {
        Side {
            player: self.bot.player(setup),
            seed,
            time: self.options.time_control().unwrap_or(conditions.time),
        }
    }

    fn setup(&self, conditions: &Conditions) -> Setup {
        Setup {
            startup: conditions.startup_time.0,
            tolerance: self.options.tolerance.map_or(Duration::ZERO, |tolerance| tolerance.0),
            info: self.options.info.clone(),
            transcript: None,
        }
    }
}

struct Forgetful {
    contestant: Contestant,
    conditions: Conditions,
}

impl Player for Forgetful {
    fn choose(&mut self, request: &Request, position: &Position) -> Result<Reply, HostFault> {
        // With one seed, every instance would draw the same numbers.
        let seed = Rng::new(request.seed ^ request.moves.len() as u64).next_u64();
        self.contestant
            .side(&self.conditions, seed)
            .player
            .choose(&Request { seed, ..request.clone() }, position)
    }
}
