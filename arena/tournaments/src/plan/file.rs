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
        let line_at = |offset: usize| 1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count();
        let entries: BTreeMap<Spanned<String>, Value> = toml::from_str(&text).map_err(|error| {
            let number = line_at(error.span().map_or(0, |span| span.start));
            let line = text.lines().nth(number - 1).unwrap_or_default();
            PlanError(format!("line {number}: {}. {}", error.message().trim(), syntax_cure(line)))
        })?;
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by_key(|(key, _)| key.span().start);
        let mut draft = Draft::default();
        for (key, value) in entries {
            draft.set_value(key.get_ref(), &value).map_err(|cause| {
                PlanError(format!(
                    "line {}: `{}`: {cause}",
                    line_at(key.span().start),
                    key.get_ref().escape_debug()
                ))
            })?;
        }
        Ok(draft)
    }
}

fn syntax_cure(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        "Replace the curly quotes with straight ones (\")"
    } else if line.contains('\\') {
        "Write paths with /, not \\"
    } else {
        r#"Put text and times in quotes, and write each key once: move-time = "100ms", games = 20, bots = ["a", "b"]"#
    }
}
