//! What a Gomocup engine says before its answer. It is passed over, as Gomocup's judge does.

use std::time::Duration;

use arena_referee::Fault;
use arena_sdk::Report;

use super::conversation::Conversation;
use super::search_info;
use crate::lines::command;
use crate::{BotFailure, NoAnswer};

/// An error is an answer, but some engines also use one as a warning, and go on to move.
const PATIENCE_AFTER_ERROR: Duration = Duration::from_secs(2);

#[derive(Default)]
pub(super) struct OtherLines {
    pub report: Report,
    pub said_something_else: bool,
    pub patience: Option<Duration>,
    allowance: Duration,
}

impl OtherLines {
    pub fn within(allowance: Duration) -> OtherLines {
        OtherLines { allowance, ..OtherLines::default() }
    }

    /// Takes a line that is not the answer. One that is meant as points is a failure.
    pub fn pass_over(&mut self, engine: &mut Conversation, line: &str) -> Result<(), NoAnswer> {
        if line.contains(',') && line.chars().all(|c| c.is_ascii_digit() || ",- ".contains(c)) {
            let reason = format!("answered `{line:.20}`, which is not a point");
            return Err(BotFailure::new(Fault::IllegalMove, reason).into());
        }
        let (word, rest) = command(line);
        engine.note(line);
        self.said_something_else |= !is_remark(&word);
        // A connection gives up after half of the time that is left, which for a quick move is too soon.
        let has_long = self.allowance > engine.connection().used() + 2 * PATIENCE_AFTER_ERROR;
        self.patience = (word == "ERROR" && has_long).then_some(PATIENCE_AFTER_ERROR);
        if line.starts_with("name=") {
            engine.note("[that answer to ABOUT came after half of the start-up time; raise startup-time]");
        }
        if word == "MESSAGE" {
            search_info::read_message(rest, &mut self.report);
        }
        Ok(())
    }
}

pub(super) fn is_remark(word: &str) -> bool {
    matches!(word, "MESSAGE" | "DEBUG")
}
