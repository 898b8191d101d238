//! Making a tournament from its file.

pub(crate) mod create;
mod file_names;
pub(crate) mod keys;
mod versions;
