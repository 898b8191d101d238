//! Games' records: finding stored ones, files that were opened on the site, and reviews of either.

mod keys;
mod opened;
mod players;
mod record;
mod reviews;
mod search;

pub(crate) use keys::Keys;
pub use opened::OPENED_DAYS;
pub use reviews::{Review, ReviewClaim, ReviewRequest, ReviewStatus};
pub use search::{Outcome, Search};
