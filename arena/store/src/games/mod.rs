//! Finding and reading stored games, files that were opened on the site, and reviews of either.

pub(crate) mod full_game;
pub(crate) mod lists;
mod load;
pub(crate) mod opened_files;
pub(crate) mod packing;
pub(crate) mod reviews;
pub(crate) mod search;
pub(crate) mod search_keys;
pub(crate) mod stored_game;
mod visibility;
