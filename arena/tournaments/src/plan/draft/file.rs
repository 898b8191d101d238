//! The tournament file, in TOML.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::fields::PlanDraft;
use crate::limits::MAX_FILE_BYTES;
use crate::plan::PlanError;
use crate::{read_text, toml_file};

/// Every bot gets a copy of what `each` sets.
const MOST_SHARED_INFO: usize = 100;
const MOST_SHARED_INFO_BYTES: usize = 4096;

impl PlanDraft {
    pub fn from_file(bytes: &[u8]) -> Result<PlanDraft, PlanError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(PlanError(format!(
                "a tournament file may have {} MiB; is this the right file?",
                MAX_FILE_BYTES >> 20
            )));
        }
        let text = read_text(bytes).map_err(PlanError)?;
        let entries: BTreeMap<Spanned<String>, Value> = toml_file::parse_text(&text).map_err(PlanError)?;
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut draft = PlanDraft::default();
        for (key, value) in entries {
            draft.lines.0.insert(key.get_ref().clone(), toml_file::line_at(&text, key.span().start));
            draft.set_value(key.get_ref(), &value).map_err(|cause| draft.refuse(key.get_ref(), cause))?;
        }
        let info = &draft.each.info;
        let bytes: usize = info.iter().map(|(key, value)| key.len() + value.len()).sum();
        if info.len() > MOST_SHARED_INFO || bytes > MOST_SHARED_INFO_BYTES {
            let cause =
                format!("`info` may have {MOST_SHARED_INFO} keys here, and {MOST_SHARED_INFO_BYTES} bytes");
            return Err(draft.refuse("each", cause));
        }
        Ok(draft)
    }
}
