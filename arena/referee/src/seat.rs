use std::ops::Not;

use serde::{Deserialize, Serialize};

/// A player's place at the table. Clocks belong to seats, whichever colour they play. In JSON, 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(into = "usize", try_from = "usize")]
pub enum Seat {
    First,
    Second,
}

impl Seat {
    pub const BOTH: [Seat; 2] = [Seat::First, Seat::Second];

    pub const fn index(self) -> usize {
        self as usize
    }
}

impl Not for Seat {
    type Output = Seat;

    fn not(self) -> Seat {
        Seat::BOTH[1 - self.index()]
    }
}

impl From<Seat> for usize {
    fn from(seat: Seat) -> usize {
        seat.index()
    }
}

impl TryFrom<usize> for Seat {
    type Error = &'static str;

    fn try_from(index: usize) -> Result<Seat, &'static str> {
        Seat::BOTH.get(index).copied().ok_or("a seat is 0 or 1")
    }
}
