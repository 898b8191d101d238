//! Bots and their versions.

pub(crate) mod entry_lookup;
pub(crate) mod lock;
pub(crate) mod lookup;
pub(crate) mod new_version;
pub(crate) mod orphans;
mod ownership;
pub(crate) mod policy;
pub(crate) mod privacy;
mod suggestions;
mod uploads;
pub(crate) mod version;
pub(crate) mod visibility;
