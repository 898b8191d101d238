//! Finished games: finding them, and their reviews.

mod keys;

pub(crate) use keys::Keys;
