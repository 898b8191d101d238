use arena_referee::{Ending, GameResult};
use arena_rules::Move;
use serde::Serialize;

use crate::{GameRecord, Note};

/// A game as commands and the API print it. Its fields are a public contract.
#[derive(Debug, Serialize)]
pub struct GameReport<'a> {
    pub number: u32,
    pub black: &'a str,
    pub white: &'a str,
    pub moves: &'a [Move],
    pub opening: u16,
    pub result: GameResult,
    pub ending: Ending,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    pub notes: &'a [Note],
}

impl<'a> GameReport<'a> {
    pub fn new(number: u32, [black, white]: [&'a str; 2], record: &'a GameRecord) -> GameReport<'a> {
        GameReport {
            number,
            black,
            white,
            moves: &record.transcript.moves,
            opening: record.transcript.opening,
            result: record.verdict.result,
            ending: record.verdict.ending,
            reason: record.reason.as_deref(),
            notes: &record.transcript.notes,
        }
    }
}
