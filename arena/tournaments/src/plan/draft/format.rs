//! The key `format`, and the keys that belong to one format.

use arena_ratings::{Sprt, SprtModel};

use crate::TournamentFormat;
use crate::limits::MAX_BOTS;
use crate::plan::PlanError;
use crate::plan::error::KeyLines;
use crate::plan::values::{choice, decimal, number, parsed};
use crate::schedule::{MAX_SWISS_ROUNDS, check_swiss_rounds};

const USUAL_TEST: Sprt = Sprt { elo0: 0.0, elo1: 10.0, alpha: 0.05, beta: 0.05, model: SprtModel::Logistic };
/// Each with its defaults.
const FORMATS: [TournamentFormat; 5] = [
    TournamentFormat::RoundRobin,
    TournamentFormat::Gauntlet { challengers: 1 },
    TournamentFormat::Swiss { rounds: None },
    TournamentFormat::Knockout { tie_break_games: 10 },
    TournamentFormat::Sprt(USUAL_TEST),
];

/// The keys as they were given, in any order.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FormatDraft {
    kind: Option<TournamentFormat>,
    details: Vec<(String, String)>,
}

impl FormatDraft {
    /// The format, with its defaults, that has this key.
    pub(super) fn owner_of(key: &str) -> Option<TournamentFormat> {
        match key {
            "challengers" => Some(FORMATS[1]),
            "rounds" => Some(FORMATS[2]),
            "tie-break-games" => Some(FORMATS[3]),
            "elo0" | "elo1" | "alpha" | "beta" | "sprt-model" => Some(FORMATS[4]),
            _ => None,
        }
    }

    pub(super) fn set(&mut self, key: &str, text: &str) -> Result<(), String> {
        match FormatDraft::owner_of(key) {
            Some(mut owner) => {
                set_detail(&mut owner, key, text).map(|()| self.details.push((key.into(), text.into())))
            }
            None => choice(text, &FORMATS.map(|format| (format.name(), format)))
                .map(|kind| self.kind = Some(kind)),
        }
    }

    /// Checked against the bots, unless more may enter.
    pub(super) fn check(
        &self,
        bots: usize,
        is_open: bool,
        games: Option<u32>,
        lines: &KeyLines,
    ) -> Result<TournamentFormat, PlanError> {
        let FormatDraft { kind, details } = self;
        let is_test = |(key, _): &(String, String)| {
            matches!(FormatDraft::owner_of(key), Some(TournamentFormat::Sprt(_)))
        };
        let unasked = if details.iter().any(is_test) {
            TournamentFormat::Sprt(USUAL_TEST)
        } else {
            TournamentFormat::RoundRobin
        };
        let mut format = kind.unwrap_or(unasked);
        for (key, text) in details {
            set_detail(&mut format, key, text).map_err(|cause| lines.refuse(key, cause))?;
        }
        let (key, cause) = match format {
            TournamentFormat::Sprt(test) if test.elo0 >= test.elo1 => (
                "elo0",
                format!("{} is not below `elo1`, which is {}; lower it, or raise that", test.elo0, test.elo1),
            ),
            TournamentFormat::Sprt(_) if bots != 2 || is_open => (
                "bots",
                "an SPRT has two bots and no registration; list the new one, then the one to beat".into(),
            ),
            TournamentFormat::Sprt(_) if games.is_some_and(|games| games % 2 == 1) => {
                ("games", "an SPRT plays pairs of games; write an even number".into())
            }
            TournamentFormat::Gauntlet { challengers } if challengers + usize::from(!is_open) > bots => {
                ("bots", format!("list the challengers first ({challengers}), and then their opponents"))
            }
            TournamentFormat::Swiss { rounds: Some(rounds) } if !is_open => {
                return check_swiss_rounds(rounds, bots)
                    .map_err(|cause| lines.refuse("rounds", cause))
                    .and(Ok(format));
            }
            _ => return Ok(format),
        };
        Err(lines.refuse(key, cause))
    }
}

fn set_detail(format: &mut TournamentFormat, key: &str, text: &str) -> Result<(), String> {
    match (format, key) {
        (TournamentFormat::Gauntlet { challengers }, "challengers") => {
            *challengers = number(text, 1..=MAX_BOTS - 1)?
        }
        (TournamentFormat::Swiss { rounds }, "rounds") => *rounds = Some(number(text, 1..=MAX_SWISS_ROUNDS)?),
        (TournamentFormat::Knockout { tie_break_games }, "tie-break-games") => {
            *tie_break_games = number(text, 0..=1000)?;
            if *tie_break_games % 2 == 1 {
                return Err("they are played in pairs; write an even number".into());
            }
        }
        (TournamentFormat::Sprt(test), "elo0") => test.elo0 = decimal(text, -400.0..=400.0)?,
        (TournamentFormat::Sprt(test), "elo1") => test.elo1 = decimal(text, -400.0..=400.0)?,
        (TournamentFormat::Sprt(test), "alpha") => test.alpha = decimal(text, 0.000_001..=0.4)?,
        (TournamentFormat::Sprt(test), "beta") => test.beta = decimal(text, 0.000_001..=0.4)?,
        (TournamentFormat::Sprt(test), "sprt-model") => test.model = parsed(text)?,
        (format, _) => {
            let owner = FormatDraft::owner_of(key).map_or("", |owner| owner.name());
            return Err(format!("a {format} does not have this; remove it, or set `format` to {owner}"));
        }
    }
    Ok(())
}
