//! A table whose first game goes on from a saved one.

use arena_records::Record;
use arena_referee::{Bank, Seat};
use arena_rules::{Color, Move, Position};

use super::Table;
use crate::{Refusal, Settings};

impl Table {
    /// Has a new table play on from a [`Record::branch`] of its game. Only one person can sit at it, so that nobody
    /// is handed a lost position.
    pub fn play_on_from(mut self, mut saved: Record) -> Result<Table, Refusal> {
        if !self.is_solo() || self.round.is_some() || saved.variant != self.settings.variant {
            return Err(Refusal::NotNow);
        }
        if saved.resume(Seat::First)?.verdict().is_some() {
            return Err(arena_referee::Refusal::GameOver.into());
        }
        // The choices of earlier players would pass for those of the new ones.
        let is_in_swap2 = self.settings.swap2 && saved.transcript.is_in_swap2();
        saved.transcript.swap2.take_if(|_| !is_in_swap2);
        saved.transcript.notes.clear();
        self.prelude = Some(Box::new(saved));
        Ok(self)
    }

    /// The start and the moves of the game on the board.
    pub fn board(&self) -> (Position, &[Move]) {
        match (self.round(), &self.prelude) {
            (Some(round), _) => (round.referee().start().clone(), round.referee().moves()),
            (None, Some(prelude)) => (prelude.start_position(), &prelude.transcript.moves),
            (None, None) => (Position::new(self.settings.variant), &[]),
        }
    }
}

impl Settings {
    /// The saved game's clock, if people can play under it and both sides have time left.
    pub fn clock_of(saved: &Record) -> Option<Bank> {
        let has_time = |color| saved.time_left(color).is_none_or(|left| left.0.as_secs() > 0);
        let bank = saved.clocks?.into_iter().find_map(|clock| clock.control.bank);
        bank.filter(|&bank| Settings::is_usable(bank) && Color::BOTH.into_iter().all(has_time))
    }
}
