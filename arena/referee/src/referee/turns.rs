//! Moves, and choices in Swap2.

use std::time::Duration;

use arena_rules::{Move, Point};

use super::state::Referee;
use crate::{ActionError, GameEvent, Seat, Swap2Choice, Swap2Stage};

impl Referee {
    pub(super) fn play(&mut self, seat: Seat, point: Point, now: Duration) -> Result<(), ActionError> {
        self.check_turn(seat)?;
        if self.swap2.is_some_and(Swap2Stage::is_choice) {
            return Err(ActionError::ChooseFirst);
        }
        let (color, before) = (self.position.to_move(), self.earlier.first().map(|_| self.position.clone()));
        self.position.play(point)?;
        let used = self.finish_turn(seat, now);
        self.record(point.into(), used);
        if self.position.to_move() == color {
            self.record(Move::Pass, Duration::ZERO);
        }
        if let Some(before) = before {
            self.earlier.resize(self.moves.len(), before);
        }
        self.swap2 = self.swap2.map(|stage| stage.after(self.moves.len()));
        self.end_if_decided();
        Ok(())
    }

    pub(super) fn choose(
        &mut self,
        seat: Seat,
        choice: Swap2Choice,
        now: Duration,
    ) -> Result<(), ActionError> {
        self.check_turn(seat)?;
        if !self.swap2.is_some_and(|stage| stage.choices().contains(&choice)) {
            return Err(ActionError::NoSuchChoice);
        }
        self.finish_turn(seat, now);
        (self.swap2, self.terms.black) = match choice {
            Swap2Choice::Black => (None, seat),
            Swap2Choice::White => (None, !seat),
            Swap2Choice::PlaceTwo => (Some(Swap2Stage::PlaceTwo), self.terms.black),
        };
        self.fixed_moves = self.moves.len();
        self.events.push(GameEvent::Chose(seat, choice));
        self.end_if_decided();
        Ok(())
    }

    /// Returns the time that the turn took.
    fn finish_turn(&mut self, seat: Seat, now: Duration) -> Duration {
        let used = self.charge(seat, now);
        self.clocks[seat.index()].add_increment();
        self.lapse_offers_by_move_of(seat);
        used
    }

    fn record(&mut self, entry: Move, used: Duration) {
        self.moves.push(entry);
        self.events.push(GameEvent::Moved { entry, used });
    }
}
