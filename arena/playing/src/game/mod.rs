//! One game between two bots: they answer, and the referee decides.

mod state;
mod turns;

use arena_players::HostFault;
use arena_records::Transcript;
use arena_tournaments::GameRecord;
pub use state::{BotGame, HostResources};
pub use turns::JudgedMove;

impl BotGame {
    /// Plays to the end, showing `watch` the game before each turn.
    pub fn play(self, mut watch: impl FnMut(&Transcript)) -> Result<GameRecord, HostFault> {
        self.play_while(|transcript| {
            watch(transcript);
            true
        })
    }

    /// As [`BotGame::play`], but interrupted once `is_wanted` says no.
    pub fn play_while(
        mut self,
        mut is_wanted: impl FnMut(&Transcript) -> bool,
    ) -> Result<GameRecord, HostFault> {
        loop {
            if let Some(verdict) = self.referee.verdict() {
                let memory_kib = self.memory_kib();
                let BotGame { transcript, reason, fault_micros, seats, reservation, .. } = self;
                drop((seats, reservation));
                return Ok(GameRecord { transcript, verdict, reason, fault_micros, memory_kib });
            }
            if !is_wanted(&self.transcript) {
                return Err(HostFault::Interrupted);
            }
            match self.question() {
                Some(question) => drop(self.swap2_turn(question)?),
                None => drop(self.turn()?),
            }
        }
    }
}
