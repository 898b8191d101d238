//! The pages. Each reads well without scripts.

pub mod account;
pub mod admin;
pub mod bots;
pub mod front;
pub mod games;
pub mod ratings;
pub mod sign_in;
pub mod tournaments;

use serde::Deserialize;

/// The rows on a list's page.
const PAGE: i64 = 50;

/// The place in a list that runs from the latest id down.
#[derive(Deserialize)]
pub struct Before {
    pub before: Option<i64>,
}

/// The place in a list that runs by name.
#[derive(Deserialize)]
pub struct After {
    #[serde(default)]
    pub after: String,
}

/// Cuts rows loaded with a limit of `PAGE + 1` to a page, and returns the last if more follow.
fn last_before_more<T>(rows: &mut Vec<T>) -> Option<&T> {
    let has_more = rows.len() > PAGE as usize;
    rows.truncate(PAGE as usize);
    rows.last().filter(|_| has_more)
}
