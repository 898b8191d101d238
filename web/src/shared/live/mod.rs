//! What keeps pages up to date.

pub mod hub;
pub mod presence;
pub mod socket;
pub mod wake_batches;
