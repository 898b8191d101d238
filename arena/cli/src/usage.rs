//! A wrong call, which exits with 2.

/// Flags that are each well formed but cannot be followed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

pub fn usage_error(cause: impl ToString) -> anyhow::Error {
    UsageError(cause.to_string()).into()
}
