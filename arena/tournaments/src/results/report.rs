use arena_records::{MoveNote, Swap2Report, Transcript};
use arena_referee::{Ending, GameResult, Verdict};
use arena_rules::Move;
use serde::Serialize;
use utoipa::ToSchema;

use crate::GameRecord;

/// A game as commands and the API print it. Its fields are a public contract.
#[derive(Debug, Serialize, ToSchema)]
pub struct GameReport<'a> {
    number: u32,
    black: &'a str,
    white: &'a str,
    #[schema(value_type = Vec<String>)]
    moves: &'a [Move],
    opening: u16,
    micros: &'a [u32],
    result: Option<GameResult>,
    ending: Option<Ending>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'a str>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    notes: &'a [MoveNote],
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
