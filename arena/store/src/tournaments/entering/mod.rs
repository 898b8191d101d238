//! Before the start: entries, rosters and invite links.

pub(crate) mod entries;
mod entry_policy;
pub(crate) mod invitation_policy;
mod invitations;
pub(crate) mod roster;
pub(crate) mod roster_policy;
