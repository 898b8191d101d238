//! Swap2, the opening that makes Gomoku fair: one player sets up a position, and the other picks a side.

use std::time::Duration;

use arena_rules::Color;
use serde::{Deserialize, Serialize};

use super::Referee;
use crate::{Event, Refusal, Seat};

/// What the opening waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Swap2 {
    /// The opener places Black, White, Black.
    PlaceThree,
    /// The other takes a colour, or hands the choice back.
    ChooseOrPlaceTwo,
    /// The other places White, Black.
    PlaceTwo,
    /// The opener takes a colour.
    Choose,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Choice {
    Black,
    White,
    PlaceTwo,
}

impl Swap2 {
    pub fn choices(self) -> &'static [Choice] {
        match self {
            Swap2::PlaceThree | Swap2::PlaceTwo => &[],
            Swap2::ChooseOrPlaceTwo => &[Choice::Black, Choice::White, Choice::PlaceTwo],
            Swap2::Choose => &[Choice::Black, Choice::White],
        }
    }

    pub fn is_choice(self) -> bool {
        !self.choices().is_empty()
    }

    /// Until the colours are chosen, the opener counts as Black.
    pub(super) fn actor(self) -> Color {
        if matches!(self, Swap2::PlaceThree | Swap2::Choose) { Color::Black } else { Color::White }
    }

    pub(super) fn after(self, stones: usize) -> Swap2 {
        match (self, stones) {
            (Swap2::PlaceThree, 3..) => Swap2::ChooseOrPlaceTwo,
            (Swap2::PlaceTwo, 5..) => Swap2::Choose,
            _ => self,
        }
    }
}

impl Referee {
    /// `None` once the colours are settled.
    pub fn swap2(&self) -> Option<Swap2> {
        self.swap2
    }

    pub(super) fn choose(&mut self, seat: Seat, choice: Choice, now: Duration) -> Result<(), Refusal> {
        self.check_turn(seat)?;
        if !self.swap2.is_some_and(|stage| stage.choices().contains(&choice)) {
            return Err(Refusal::NoSuchChoice);
        }
        self.finish_turn(seat, now);
        (self.swap2, self.terms.black) = match choice {
            Choice::Black => (None, seat),
            Choice::White => (None, !seat),
            Choice::PlaceTwo => (Some(Swap2::PlaceTwo), self.terms.black),
        };
        self.fixed_moves = self.moves.len();
        self.events.push(Event::Chose(seat, choice));
        self.end_if_decided();
        Ok(())
    }
}
