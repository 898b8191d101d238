use arena_records::{MoveNote, Swap2Report, Transcript};
use arena_referee::{Ending, GameResult, Verdict};
use arena_rules::Move;
use serde::Serialize;
use utoipa::ToSchema;

use crate::GameRecord;

// A game as commands and the API print it. Its fields are a public contract.
#[derive(Debug, Serialize, ToSchema)]
pub struct GameReport<'a> {
    /// Its place in its tournament, or at its table.
    number: u32,
    black: &'a str,
    white: &'a str,
    /// With the opening, and Othello's `pass`.
    #[schema(value_type = Vec<String>)]
    moves: &'a [Move],
    /// How many of the moves were given.
    opening: u16,
    /// The time of each move.
    micros: &'a [u32],
    /// Null until the game ends.
    result: Option<GameResult>,
    ending: Option<Ending>,
    /// What the loser did, if a fault ended the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [MoveNote],
    /// How the bots opened, in a game with Swap2.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    swap2: Option<Vec<Swap2Report<'a>>>,
}

impl<'a> GameReport<'a> {
    pub fn new(number: u32, names: [&'a str; 2], record: &'a GameRecord) -> GameReport<'a> {
        GameReport::so_far(number, names, &record.transcript, Some(record.verdict), record.reason.as_deref())
    }

    pub fn so_far(
        number: u32,
        [black, white]: [&'a str; 2],
        transcript: &'a Transcript,
        verdict: Option<Verdict>,
        reason: Option<&'a str>,
    ) -> GameReport<'a> {
        let Transcript { opening, moves, micros, notes, swap2 } = transcript;
        let swap2 = swap2.as_ref().map(|_| transcript.swap2_turns().collect());
        let (result, ending) = verdict.map(|verdict| (verdict.result, verdict.ending)).unzip();
        GameReport {
            number,
            black,
            white,
            moves,
            opening: *opening,
            micros,
            result,
            ending,
            reason,
            notes,
            swap2,
        }
    }
}
