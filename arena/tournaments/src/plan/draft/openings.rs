//! The key `openings`.

use arena_rules::Variant;

use crate::limits::MAX_FILE_BYTES;
use crate::plan::error::KeyLines;
use crate::plan::{Openings, PlanError};
use crate::{openings, read_text};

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

    pub(super) fn load(
        &self,
        variant: Variant,
        keys: &KeyLines,
        read: &mut impl FnMut(&str) -> Result<Vec<u8>, String>,
    ) -> Result<Openings, PlanError> {
        let lines = match self {
            OpeningSource::Book => return Ok(Openings::Book),
            OpeningSource::Random => return Ok(Openings::Random),
            OpeningSource::None | OpeningSource::Swap2 => Ok(vec![Vec::new()]),
            OpeningSource::List(lines) => (1..)
                .zip(lines)
                .map(|(number, line)| {
                    openings::parse_line(line, variant)
                        .map_err(|cause| keys.refuse("openings", format!("opening {number}: {cause}")))
                })
                .collect(),
            OpeningSource::File(path) => {
                let bytes = read(path).map_err(|cause| keys.refuse("openings", cause))?;
                let text = match bytes.len() {
                    ..=MAX_FILE_BYTES => read_text(&bytes),
                    _ => Err(format!("a file of openings may have {} MiB; shorten it", MAX_FILE_BYTES >> 20)),
                };
                let openings = text.and_then(|text| openings::parse_lines(&text, variant));
                openings.map_err(|cause| PlanError(format!("{path}: {cause}")))
            }
        };
        lines.map(Openings::Listed)
    }
}
