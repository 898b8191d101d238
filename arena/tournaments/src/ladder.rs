//! Whom a version on the ladder plays next, and when it rests.

use arena_ratings::{ELO_PER_LOG_ODDS, Estimate};
use arena_rules::Variant;

use crate::plan::{Hosting, Openings, Plan};
use crate::{BotRef, Conditions, TournamentFormat};

/// A version has so many games with each simple house bot, and with each level that it climbs to.
pub const GAMES_WITH_THE_HOUSE: u32 = 6;
/// It rests once its 95% interval reaches no further than this either way.
pub const NARROW_MARGIN: f64 = 50.0;
pub const MOST_GAMES: u32 = 400;
const PAIRS_PER_STAGE: usize = 8;
/// Beyond this gap one side is expected to score over 95%, and more games mostly raise a perfect score.
const WIDEST_GAP: f64 = 512.0;
/// A stage must be expected to take this share off the rating's variance.
const LEAST_GAIN: f64 = 0.02;

/// A placement under the usual conditions. The server adds its entrants.
pub fn plan(version: &BotRef, variant: Variant, seed: u32) -> Plan {
    Plan {
        name: format!("{version} on the ladder"),
        conditions: Conditions::usual(variant, false),
        seed: seed.into(),
        is_seed_given: false,
        format: TournamentFormat::Ladder,
        games_per_pair: 2,
        pace: None,
        bots: Vec::new(),
        anchor: None,
        openings: Openings::Book,
        hosting: Hosting::default(),
        warnings: Vec::new(),
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub rating: Estimate,
    /// That it has played with the version.
    pub games: u64,
}

impl Candidate {
    /// The inverse of the variance of a rating that rested on these games alone. It grows fastest between
    /// equals, and never passes what is known of the opponent.
    fn precision(&self, own: Estimate) -> f64 {
        let expected = 1.0 / (1.0 + ((self.rating.elo - own.elo) / ELO_PER_LOG_ODDS).exp());
        let of_games = self.games as f64 * expected * (1.0 - expected) / ELO_PER_LOG_ODDS.powi(2);
        of_games / (1.0 + of_games * variance(self.rating))
    }
}

fn variance(rating: Estimate) -> f64 {
    ((rating.high - rating.low) / 2.0 / 1.96).powi(2)
}

/// The candidates for the next pairs of games, by their places, or `None` if the version rests.
pub fn next_opponents(own: Estimate, played: u32, candidates: &[Candidate]) -> Option<Vec<usize>> {
    if own.high - own.low <= 2.0 * NARROW_MARGIN || played >= MOST_GAMES {
        return None;
    }
    let total = |candidates: &[Candidate]| candidates.iter().map(|other| other.precision(own)).sum::<f64>();
    let gain = |other: &Candidate| {
        Candidate { games: other.games + 2, ..*other }.precision(own) - other.precision(own)
    };
    let (mut after, mut chosen) = (candidates.to_vec(), Vec::new());
    for _ in 0..PAIRS_PER_STAGE {
        let near =
            after.iter().enumerate().filter(|(_, other)| (other.rating.elo - own.elo).abs() <= WIDEST_GAP);
        let (best, _) = near.max_by(|a, b| gain(a.1).total_cmp(&gain(b.1)))?;
        after[best].games += 2;
        chosen.push(best);
    }
    (total(&after) >= (1.0 + LEAST_GAIN) * total(candidates)).then_some(chosen)
}
