//! What is kept of a Swap2 opening. The first seat opens, and counts as Black until the colours are settled.

use arena_referee::{Choice, Seat};
use serde::{Deserialize, Serialize};

/// The choices made so far. With the rule, they say who placed each stone.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Swap2Record {
    /// The second seat's, after three stones; if it placed two more, then the opener's, after five.
    pub choices: Vec<Chosen>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chosen {
    pub choice: Choice,
    pub micros: u32,
}

impl Swap2Record {
    /// Who makes each choice, and how many stones are on the board then.
    pub const CHOOSERS: [(Seat, usize); 2] = [(Seat::Second, 3), (Seat::First, 5)];

    pub fn black(&self) -> Seat {
        match self.choices.iter().zip(Swap2Record::CHOOSERS).next_back() {
            Some((Chosen { choice: Choice::Black, .. }, (chooser, _))) => chooser,
            Some((Chosen { choice: Choice::White, .. }, (chooser, _))) => !chooser,
            _ => Seat::First,
        }
    }
}
