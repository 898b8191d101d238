use std::fmt;

use arena_ratings::Sprt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How it is decided who plays whom. Its fields in JSON are a public contract.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[schema(as = Format)]
pub enum TournamentFormat {
    RoundRobin,
    /// Each of the first `challengers` bots against each of the rest.
    Gauntlet {
        challengers: usize,
    },
    /// Without `rounds`, their number follows from the number of bots.
    Swiss {
        rounds: Option<u32>,
    },
    /// A level match goes on, two games at a time, for up to `tie_break_games` more.
    Knockout {
        tie_break_games: u32,
    },
    /// The first bot against the second, until the test decides.
    Sprt(Sprt),
    /// A new version against opponents that the server chooses.
    Ladder,
}

impl TournamentFormat {
    /// As a tournament file names it.
    pub fn name(&self) -> &'static str {
        match self {
            TournamentFormat::RoundRobin => "round-robin",
            TournamentFormat::Gauntlet { .. } => "gauntlet",
            TournamentFormat::Swiss { .. } => "swiss",
            TournamentFormat::Knockout { .. } => "knockout",
            TournamentFormat::Sprt(_) => "sprt",
            TournamentFormat::Ladder => "ladder",
        }
    }

    /// Whether each round is paired from the results of the one before.
    pub fn has_rounds(&self) -> bool {
        matches!(self, TournamentFormat::Swiss { .. } | TournamentFormat::Knockout { .. })
    }
}

impl fmt::Display for TournamentFormat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            TournamentFormat::RoundRobin => "round robin",
            TournamentFormat::Swiss { .. } => "Swiss",
            TournamentFormat::Sprt(_) => "SPRT",
            other => other.name(),
        })
    }
}

/// A tournament keeps the rules that it began with, so that an upgrade changes no rank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TieBreakRules {
    /// Head to head is applied once, and a match that was not played is against one's own score. These are
    /// the rules of a stored tournament that names none.
    #[default]
    #[serde(rename = "simple")]
    Simple,
    #[serde(rename = "fide-2026")]
    Fide2026,
}
