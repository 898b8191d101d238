//! What is kept of a finished game.

use arena_records::Transcript;
use arena_referee::Verdict;
use arena_rules::{Color, Move};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameRecord {
    #[serde(flatten)]
    pub transcript: Transcript,
    #[serde(flatten)]
    pub verdict: Verdict,
    /// What the loser did, if the game ended by a fault: "overflowed its stack".
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    /// The time that the move which lost by a fault had taken when it ended or was stopped.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fault_micros: Option<u32>,
    /// The most that Black and White held. A native engine's is not known, and is 0.
    #[serde(default)]
    pub memory_kib: [u32; 2],
}

impl GameRecord {
    /// The time of each move that this side was asked for, with one that lost by a fault.
    pub fn times_of(&self, color: Color) -> impl Iterator<Item = u32> {
        let has_lost = self.verdict.result.winner() == Some(!color);
        self.transcript.times_of(color).chain(self.fault_micros.filter(|_| has_lost))
    }

    /// Equal for two games with the same moves, result and `context`, such as who played each colour.
    /// The database stores it.
    pub fn fingerprint(&self, context: &[i64]) -> i64 {
        let digest = context
            .iter()
            .fold(Sha256::new(), |hash, number| hash.chain_update(number.to_le_bytes()))
            .chain_update([self.verdict.result as u8])
            .chain_update(Move::pack(&self.transcript.moves))
            .finalize();
        i64::from_le_bytes(digest.as_chunks().0[0])
    }
}
