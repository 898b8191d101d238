//! What the handlers of the JSON API share.

pub mod file;
pub mod input;
pub mod paging;
