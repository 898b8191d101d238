use std::collections::BTreeMap;
use std::fmt::Display;

/// Names the cause and the cure.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct PlanError(pub String);

/// The line of each key in a tournament file. It is empty for flags.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct KeyLines(pub(super) BTreeMap<String, usize>);

impl KeyLines {
    /// A mistake in the value of this key, with its line if it came from a file.
    pub fn refuse(&self, key: &str, cause: impl Display) -> PlanError {
        let line = self.0.get(key).map(|line| format!("line {line}: ")).unwrap_or_default();
        PlanError(format!("{line}`{}`: {cause}", key.escape_debug()))
    }
}
