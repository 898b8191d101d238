//! The operator's settings and log, and deleting what is old.

pub(crate) mod counts;
pub(crate) mod event_log;
pub(crate) mod housekeeping;
pub(crate) mod settings;
