//! The moves of a game, with their times and what the players reported.

use arena_rules::{Color, Move};
use serde::{Deserialize, Serialize};

use crate::Swap2Turn;

/// A game so far.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Transcript {
    /// How many of the moves were given rather than chosen.
    pub opening: u16,
    pub moves: Vec<Move>,
    /// For each move, the time that it took.
    pub micros: Vec<u32>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Note>,
    /// The answers so far, in a game with Swap2.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swap2: Option<Vec<Swap2Turn>>,
}

impl Transcript {
    pub fn note_at(&self, ply: usize) -> Option<&Note> {
        self.notes.binary_search_by_key(&ply, |note| note.ply.into()).ok().map(|index| &self.notes[index])
    }

    pub fn log_at(&self, ply: usize) -> &[u8] {
        self.note_at(ply).map_or(&[], |note| &note.log)
    }

    /// What was logged in the move that lost by a fault.
    pub fn last_words(&self) -> &[u8] {
        self.log_at(self.moves.len())
    }

    /// The time of each move that this side chose, and of its answers in Swap2, in a game from the usual start.
    pub fn times_of(&self, color: Color) -> impl Iterator<Item = u32> {
        let placed: usize = self.swap2_turns().map(|turn| turn.stones.len()).sum();
        let answers = self.swap2_turns().filter(move |turn| turn.by == color).map(|own| own.turn.micros);
        let chosen = self.moves.iter().zip(&self.micros).enumerate().skip(placed + usize::from(self.opening));
        let own = chosen.filter(move |(ply, (entry, _))| ply % 2 == color.index() && **entry != Move::Pass);
        answers.chain(own.map(|(_, (_, &micros))| micros))
    }
}

/// What a bot reported or logged while it chose a move. In Swap2 it goes with the first of the stones that it
/// placed, and the log of a choice of colour with its next move.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Note {
    /// The move's index in the list; one past the end for a move that lost by a fault.
    pub ply: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub evaluation: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub depth: Option<u16>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub line: Vec<Move>,
    /// The bot's own bytes. JSON gets them as text, with U+FFFD for what is not UTF-8.
    #[serde(skip_serializing_if = "Vec::is_empty", with = "lossy_text")]
    pub log: Vec<u8>,
}

impl Note {
    pub fn has_report(&self) -> bool {
        self.evaluation.is_some() || self.depth.is_some() || !self.line.is_empty()
    }
}

mod lossy_text {
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&String::from_utf8_lossy(bytes))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<u8>, D::Error> {
        String::deserialize(deserializer).map(String::into_bytes)
    }
}
