use arena_ratings::Anchor;
use arena_referee::Span;

use super::{BotEntry, DrawnOpenings, Hosting, Openings};
use crate::{Conditions, Schedule, TournamentFormat};

/// A tournament that has been checked, with its defaults filled in.
#[derive(Clone, Debug)]
pub struct Plan {
    pub name: String,
    pub conditions: Conditions,
    pub seed: u64,
    /// Rather than drawn.
    pub is_seed_given: bool,
    pub format: TournamentFormat,
    pub games_per_pair: u32,
    pub pace: Option<Span>,
    pub bots: Vec<BotEntry>,
    pub anchor: Option<Anchor>,
    pub openings: Openings,
    pub hosting: Hosting,
    pub warnings: Vec<String>,
}

impl Plan {
    /// For the listed bots.
    pub fn schedule(&self) -> Schedule {
        Schedule::new(self.format, self.bots.len(), self.games_per_pair)
    }

    pub fn draw_openings(&self, count: usize) -> DrawnOpenings {
        self.openings.draw(self.conditions.variant, self.seed, count)
    }
}
