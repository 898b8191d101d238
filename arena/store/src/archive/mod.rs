//! Finished games: finding them, and their reviews.
