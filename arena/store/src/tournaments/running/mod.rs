//! All that changes a tournament's status or schedule.

mod amend;
pub(crate) mod control;
pub(crate) mod locked;
mod meter_upgrade;
pub(crate) mod placements;
mod start;
