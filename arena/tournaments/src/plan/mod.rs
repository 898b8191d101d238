//! A tournament as asked for: read from a file or from flags, and checked before any game is played.

mod draft;
mod entry;
mod file;
mod placement;
pub mod text;
mod values;

use arena_referee::{ClockKind, Span, TimeControl};
use arena_rules::{Move, Variant};

pub use draft::{Draft, OpeningSource, SETTINGS, Setting};
pub use entry::{BotOptions, Entry};
pub use values::mebibytes;

use crate::{BotRef, Conditions, Fixture, Schedule, openings};

pub const MAX_BOTS: usize = 1000;
pub const MAX_GAMES: u32 = 2_000_000;
/// For a tournament file, and for a file of openings.
pub const MAX_FILE_BYTES: usize = 16 << 20;
/// For a tournament file and all the files that it names, sent to a server together.
pub const MAX_SUBMISSION_BYTES: usize = 256 << 20;
const DEFAULT_GAMES: u32 = 20;

/// Names the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlanError(pub String);

#[derive(Clone, Debug)]
pub struct Plan {
    pub name: String,
    pub conditions: Conditions,
    pub seed: u64,
    pub games_per_pair: u32,
    pub pace: Option<Span>,
    pub bots: Vec<Entry>,
    pub schedule: Schedule,
    pub openings: Vec<Vec<Move>>,
    pub warnings: Vec<String>,
}

impl Plan {
    pub fn opening(&self, fixture: &Fixture) -> &[Move] {
        &self.openings[fixture.round % self.openings.len()]
    }
}

impl Draft {
    pub fn conditions(&self) -> Result<Conditions, PlanError> {
        let game = self
            .game
            .ok_or_else(|| PlanError(r#"`game` is missing; add a line such as game = "gomoku""#.into()))?;
        let variant = self.size.map_or(Ok(game.into()), |size| Variant::new(game, size));
        let native = self.bots.iter().find(|entry| matches!(entry.bot, BotRef::Exec(_)));
        if let (Some(Entry { bot, .. }), Some(ClockKind::Metered)) = (native, self.clock) {
            return Err(PlanError(format!(
                "`clock`: {bot} is a native engine, which only the real clock can time"
            )));
        }
        let usual = Conditions::usual(
            variant.map_err(|error| PlanError(format!("`size`: {error}")))?,
            native.is_some(),
        );
        let move_time = self.move_time.or(usual.time.move_time.filter(|_| self.time.is_none()));
        Ok(Conditions {
            clock: self.clock.unwrap_or(usual.clock),
            time: TimeControl { move_time, bank: self.time },
            startup_time: self.startup_time.unwrap_or(usual.startup_time),
            memory_mib: self.memory_mib.unwrap_or(usual.memory_mib),
            move_limit: self.move_limit,
            ..usual
        })
    }

    /// The bots, each with what is set for all.
    pub fn entries(&self) -> impl Iterator<Item = Entry> {
        self.bots.iter().cloned().map(|Entry { bot, options }| Entry { bot, options: options.or(&self.each) })
    }

    /// Fills in the defaults and draws the openings. `read` fetches a file that the draft names.
    pub fn plan(self, read: impl FnOnce(&str) -> Result<Vec<u8>, String>) -> Result<Plan, PlanError> {
        let conditions = self.conditions()?;
        let (bots, games_per_pair) = (self.bots.len() as u64, self.games.unwrap_or(DEFAULT_GAMES));
        if bots < 2 {
            return Err(PlanError(
                r#"a tournament needs two bots or more, such as bots = ["house/random", "./mine.wasm"]"#
                    .into(),
            ));
        }
        let total = bots * (bots - 1) / 2 * u64::from(games_per_pair);
        if total > MAX_GAMES.into() {
            return Err(PlanError(format!(
                "that makes {total} games, and the limit is {MAX_GAMES}; lower `games`"
            )));
        }
        let seed = match self.seed {
            Some(seed) => seed,
            None => getrandom::u32()
                .map_err(|error| PlanError(format!("cannot draw a seed ({error}); set `seed`")))?
                .into(),
        };
        let rounds = games_per_pair.div_ceil(2) as usize;
        let mut openings = self.openings.load(conditions.variant, seed, rounds, read)?;
        openings.truncate(rounds);

        let longest = openings.iter().map(Vec::len).max().unwrap_or(0);
        if conditions.move_limit.is_some_and(|limit| usize::from(limit) <= longest) {
            return Err(PlanError(format!(
                "`move-limit` counts the opening, which has {longest} moves; raise it"
            )));
        }

        let mut warnings = Vec::new();
        if games_per_pair % 2 == 1 {
            warnings.push("`games` is odd, so each pair plays its last opening with one colour only.".into());
        }
        if openings.len() < rounds && self.openings != OpeningSource::None {
            warnings.push(format!(
                "There are {} openings for {rounds} rounds, so they are used again.",
                openings.len()
            ));
        }
        Ok(Plan {
            bots: self.entries().collect(),
            name: self.name.unwrap_or_else(|| format!("{} round robin", conditions.variant.game().title())),
            conditions,
            seed,
            games_per_pair,
            pace: self.pace,
            schedule: Schedule::round_robin(self.bots.len(), games_per_pair),
            openings,
            warnings,
        })
    }
}

impl OpeningSource {
    fn load(
        &self,
        variant: Variant,
        seed: u64,
        rounds: usize,
        read: impl FnOnce(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Vec<Vec<Move>>, PlanError> {
        match self {
            OpeningSource::Random => Ok(openings::generate(variant, seed, rounds)),
            OpeningSource::None => Ok(vec![Vec::new()]),
            OpeningSource::List(lines) => (1..)
                .zip(lines)
                .map(|(number, line)| {
                    openings::parse_line(line, variant)
                        .map_err(|cause| PlanError(format!("opening {number}: {cause}")))
                })
                .collect(),
            OpeningSource::File(path) => {
                let bytes = read(path).map_err(PlanError)?;
                let text = match bytes.len() {
                    ..=MAX_FILE_BYTES => text::decode(&bytes),
                    _ => Err(format!("a file of openings may have {} MiB; shorten it", MAX_FILE_BYTES >> 20)),
                };
                let openings = text.and_then(|text| openings::parse_lines(&text, variant));
                openings.map_err(|cause| PlanError(format!("{path}: {cause}")))
            }
        }
    }
}
