//! Players whose ratings are given. They keep their distances, so they share one parameter.

use crate::scale::ELO_PER_LOG_ODDS;

/// The parameter, and the group, of the pinned players if there are any.
pub(crate) const PINNED: usize = 0;

/// A player whose rating is given. The rest of its group are rated relative to it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchor {
    pub player: usize,
    pub elo: f64,
}

/// A player's strength is its parameter plus its offset.
#[derive(Clone, Debug)]
pub(crate) struct Pins {
    pub parameter_of: Vec<usize>,
    pub offsets: Vec<f64>,
    /// How many parameters the players have.
    pub count: usize,
    is_any: bool,
}

impl Pins {
    pub fn new(players: usize, pins: &[Anchor]) -> Pins {
        let mut given = vec![None; players];
        pins.iter().for_each(|pin| given[pin.player] = Some(pin.elo / ELO_PER_LOG_ODDS));
        let mut count = usize::from(!pins.is_empty());
        let mut next = || {
            count += 1;
            count - 1
        };
        let parameter_of = given.iter().map(|given| given.map_or_else(&mut next, |_| PINNED)).collect();
        let offsets = given.into_iter().map(Option::unwrap_or_default).collect();
        Pins { parameter_of, offsets, count, is_any: !pins.is_empty() }
    }

    /// Whether this parameter, or this group, is that of the pinned players.
    pub fn holds(&self, index: usize) -> bool {
        self.is_any && index == PINNED
    }
}
