//! The tournament file, in TOML.

use std::collections::BTreeMap;

use toml::{Spanned, Value};

use super::{Draft, MAX_FILE_BYTES, PlanError, text};

impl Draft {
    pub fn from_file(bytes: &[u8]) -> Result<Draft, PlanError> {
        if bytes.len() > MAX_FILE_BYTES {
            return Err(PlanError(format!(
                "a tournament file may have {} MiB; is this the right file?",
                MAX_FILE_BYTES >> 20
            )));
        }
        let text = text::decode(bytes).map_err(PlanError)?;
        let entries: BTreeMap<Spanned<String>, Value> = text::parse_toml(&text).map_err(PlanError)?;
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut draft = Draft::default();
        for (key, value) in entries {
            draft.lines.insert(key.get_ref().clone(), text::line_at(&text, key.span().start));
            draft.set_value(key.get_ref(), &value).map_err(|cause| draft.refuse(key.get_ref(), cause))?;
        }
        Ok(draft)
    }
}
