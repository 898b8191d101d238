//! Hands each action to the part of the referee that judges it.

mod offers;
mod state;
mod turns;

use std::time::Duration;

pub use state::{GameTerms, Referee};

use crate::{Action, ActionError, Ending, GameEvent, Seat};

impl Referee {
    /// Applies an action and returns the events that it caused. If the side to move is out of time
    /// by `now`, that ends the game, whatever the action.
    pub fn act(&mut self, seat: Seat, action: Action, now: Duration) -> Result<&[GameEvent], ActionError> {
        if self.verdict().is_some() {
            return Err(ActionError::GameOver);
        }
        let first_new = self.events.len();
        match action {
            _ if self.deadline().is_some_and(|deadline| now > deadline) => {
                self.lose(self.seat_to_move(), Ending::Time, now)
            }
            Action::Flag => return Err(ActionError::TimeLeft),
            Action::Move(point) => self.play(seat, point, now)?,
            Action::Choose(choice) => self.choose(seat, choice, now)?,
            Action::Resign => self.lose(seat, Ending::Resign, now),
            Action::Forfeit(fault) => self.lose(seat, fault.into(), now),
            Action::Offer(offer) => self.ask(seat, offer, now)?,
            Action::Accept(offer) => self.accept(seat, offer, now)?,
            Action::Decline(offer) => self.decline(seat, offer)?,
            Action::Grant(offer) => self.grant(seat, offer, now)?,
        }
        Ok(&self.events[first_new..])
    }
}
