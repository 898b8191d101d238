//! Where a tournament's openings come from.

use arena_rules::{Move, Variant};

use super::{Draft, MAX_FILE_BYTES, PlanError, text};
use crate::{Format, Schedule, openings};

/// As a file or a flag gives it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum OpeningSource {
    #[default]
    Book,
    Random,
    None,
    Swap2,
    File(String),
    List(Vec<String>),
}

impl OpeningSource {
    pub(super) fn read(text: &str) -> OpeningSource {
        match text.to_lowercase().as_str() {
            "book" => OpeningSource::Book,
            "random" => OpeningSource::Random,
            "none" => OpeningSource::None,
            "swap2" => OpeningSource::Swap2,
            _ => OpeningSource::File(text.to_owned()),
        }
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
            Openings::Book if !matches!(schedule.format(), Format::Sprt(_)) => {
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

impl Draft {
    pub(super) fn load_openings(
        &self,
        variant: Variant,
        read: &mut impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Openings, PlanError> {
        let lines = match &self.openings {
            OpeningSource::Book => return Ok(Openings::Book),
            OpeningSource::Random => return Ok(Openings::Random),
            OpeningSource::None | OpeningSource::Swap2 => Ok(vec![Vec::new()]),
            OpeningSource::List(lines) => (1..)
                .zip(lines)
                .map(|(number, line)| {
                    openings::parse_line(line, variant)
                        .map_err(|cause| self.refuse("openings", format!("opening {number}: {cause}")))
                })
                .collect(),
            OpeningSource::File(path) => {
                let bytes = read(path).map_err(|cause| self.refuse("openings", cause))?;
                let text = match bytes.len() {
                    ..=MAX_FILE_BYTES => text::decode(&bytes),
                    _ => Err(format!("a file of openings may have {} MiB; shorten it", MAX_FILE_BYTES >> 20)),
                };
                let openings = text.and_then(|text| openings::parse_lines(&text, variant));
                openings.map_err(|cause| PlanError(format!("{path}: {cause}")))
            }
        };
        lines.map(Openings::Listed)
    }
}
