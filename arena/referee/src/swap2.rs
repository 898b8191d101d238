//! Swap2, the opening that makes Gomoku fair: one player sets up a position, and the other picks a side.

use arena_rules::Color;
use serde::{Deserialize, Serialize};

/// What the opening waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Swap2Stage {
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
pub enum Swap2Choice {
    Black,
    White,
    PlaceTwo,
}

impl Swap2Stage {
    pub fn choices(self) -> &'static [Swap2Choice] {
        match self {
            Swap2Stage::PlaceThree | Swap2Stage::PlaceTwo => &[],
            Swap2Stage::ChooseOrPlaceTwo => &[Swap2Choice::Black, Swap2Choice::White, Swap2Choice::PlaceTwo],
            Swap2Stage::Choose => &[Swap2Choice::Black, Swap2Choice::White],
        }
    }

    pub fn is_choice(self) -> bool {
        !self.choices().is_empty()
    }

    /// Until the colours are chosen, the opener counts as Black.
    pub(crate) fn actor(self) -> Color {
        if matches!(self, Swap2Stage::PlaceThree | Swap2Stage::Choose) { Color::Black } else { Color::White }
    }

    pub(crate) fn after(self, stones: usize) -> Swap2Stage {
        match (self, stones) {
            (Swap2Stage::PlaceThree, 3..) => Swap2Stage::ChooseOrPlaceTwo,
            (Swap2Stage::PlaceTwo, 5..) => Swap2Stage::Choose,
            _ => self,
        }
    }
}
