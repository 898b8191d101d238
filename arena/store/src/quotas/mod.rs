//! How much each user may upload, store, queue and log.

pub(crate) mod logs;
mod policy;
pub(crate) mod quota;
pub(crate) mod usage;
