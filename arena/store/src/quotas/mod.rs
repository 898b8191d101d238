//! How much each user may upload, store, queue and log.

pub(crate) mod logs;
pub(crate) mod policy;
pub(crate) mod usage;
