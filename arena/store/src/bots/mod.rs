//! Bots and their versions.

pub(crate) mod lookup;
pub(crate) mod orphans;
mod ownership;
pub(crate) mod policy;
pub(crate) mod privacy;
mod suggestions;
pub(crate) mod uploads;
pub(crate) mod version;
pub(crate) mod visibility;
