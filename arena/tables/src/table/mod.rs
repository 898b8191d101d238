//! Hands each command to the part of the table that carries it out.

mod playing;
mod saved_game;
mod seating;
mod state;
mod timeouts;

pub use state::{Table, TableCloseReason, TableContext, TablePhase, TakenSeat};

use crate::{TableCommand, TableError};

impl Table {
    /// Does what the user asks, from this tab if they are at the table. A refusal changes nothing,
    /// except that a move which comes too late brings down the flag.
    pub fn apply(
        &mut self,
        user: i64,
        tab: Option<i64>,
        command: TableCommand,
        context: &TableContext,
    ) -> Result<(), TableError> {
        if self.close_reason.is_some() {
            return Err(TableError::TableClosed);
        }
        match (command, self.seat_of(user)) {
            (TableCommand::Sit, Some(_)) => Ok(()),
            (TableCommand::Sit, None) => self.sit(user, context.now),
            (TableCommand::TurnDown, _) => self.turn_down(user),
            (_, None) => Err(TableError::NotSeated),
            (_, Some(seat)) if tab.is_some_and(|tab| self.has_newer_tab(seat, tab)) => {
                Err(TableError::OtherTab)
            }
            (TableCommand::InGame { game, play }, Some(seat)) => {
                let was_paused = self.pause_ends_at().is_some();
                self.play(seat, game, play, context)?;
                if was_paused && self.pause_ends_at().is_none() {
                    self.restart_grace(context.now);
                }
                Ok(())
            }
            (TableCommand::Leave, Some(seat)) if self.is_solo() => self.abandon(seat, context.now),
            _ if self.game_in_play().is_some() => Err(TableError::GameInPlay),
            (command, Some(seat)) => self.prepare(seat, command, context),
        }
    }
}
