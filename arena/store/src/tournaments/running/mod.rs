//! All that changes a tournament's status or schedule.

mod amend;
pub(crate) mod control;
pub(crate) mod locked;
mod meters;
pub(crate) mod placements;
mod start;
