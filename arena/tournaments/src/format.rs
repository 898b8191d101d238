use std::fmt;

use arena_ratings::Sprt;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

/// How it is decided who plays whom. Its fields in JSON are a public contract.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Format {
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

impl Format {
    /// As a tournament file names it.
    pub fn name(&self) -> &'static str {
        match self {
            Format::RoundRobin => "round-robin",
            Format::Gauntlet { .. } => "gauntlet",
            Format::Swiss { .. } => "swiss",
            Format::Knockout { .. } => "knockout",
            Format::Sprt(_) => "sprt",
            Format::Ladder => "ladder",
        }
    }

    /// Whether each round is paired from the results of the one before.
    pub fn has_rounds(&self) -> bool {
        matches!(self, Format::Swiss { .. } | Format::Knockout { .. })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Format::RoundRobin => "round robin",
            Format::Swiss { .. } => "Swiss",
            Format::Sprt(_) => "SPRT",
            other => other.name(),
        })
    }
}
