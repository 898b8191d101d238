use arena_referee::Seat;
use serde::{Deserialize, Serialize};

/// A handful has one of these many sizes, half of them odd.
const HANDFULS: u64 = 16;
const SMALLEST_HANDFUL: u64 = 5;

/// Deciding colours as Go players do. This is the step that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Nigiri {
    Grab,
    /// `stones` must reach no page yet.
    Guess {
        stones: u8,
    },
    Pick {
        stones: u8,
        guessed_odd: bool,
    },
}

impl Nigiri {
    pub const HOLDER: Seat = Seat::First;

    pub(crate) fn grabbed(random: u64) -> Nigiri {
        Nigiri::Guess { stones: (SMALLEST_HANDFUL + random % HANDFULS) as u8 }
    }

    /// A right guess picks the colour, and a wrong one leaves that to the holder.
    pub fn actor(self) -> Seat {
        match self {
            Nigiri::Guess { .. } => !Nigiri::HOLDER,
            Nigiri::Pick { stones, guessed_odd } if guessed_odd == (stones % 2 == 1) => !Nigiri::HOLDER,
            _ => Nigiri::HOLDER,
        }
    }
}
