//! What people write to each other.

pub(crate) mod blocks;
pub(crate) mod inbox;
pub(crate) mod messages;
pub(crate) mod room;
