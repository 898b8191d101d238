//! A checked tournament, and where its openings come from.

use arena_ratings::Anchor;
use arena_referee::Span;
use arena_rules::{Move, Variant};

use super::{BotEntry, Hosting};
use crate::{Conditions, Schedule, TournamentFormat, openings};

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

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Openings {
    Book,
    Random,
    /// Never empty. Games from the start position have one opening of no moves.
    Listed(Vec<Vec<Move>>),
}

impl Openings {
    /// A tournament's first `count` openings, or fewer if they then come round again.
    pub fn draw(&self, variant: Variant, seed: u64, count: usize) -> DrawnOpenings {
        DrawnOpenings(match self {
            Openings::Book => openings::book(variant, seed, count),
            Openings::Random => openings::generate(variant, seed, count),
            Openings::Listed(lines) => lines.iter().take(count).cloned().collect(),
        })
    }

    /// If there are fewer different ones than a tournament needs.
    pub fn shortage(&self, variant: Variant, schedule: &Schedule) -> Option<String> {
        let needed = schedule.expected_openings();
        let (available, different) = match self {
            // A test seldom runs to its limit.
            Openings::Book if !matches!(schedule.format(), TournamentFormat::Sprt(_)) => {
                (openings::book_len(variant), needed)
            }
            Openings::Listed(lines) if !lines[0].is_empty() => {
                (lines.len(), openings::distinct_count(variant, &lines[..needed.min(lines.len())]))
            }
            _ => return None,
        };
        if available < needed {
            return Some(format!(
                "There are {available} openings for {needed} rounds, so they are used again."
            ));
        }
        (different < needed).then(|| {
            format!(
                "Only {different} of the {needed} openings differ; the rest are the same or mirror images."
            )
        })
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct DrawnOpenings(pub Vec<Vec<Move>>);

impl DrawnOpenings {
    pub fn get(&self, place: usize) -> &[Move] {
        &self.0[place % self.0.len()]
    }
}
