//! Making a tournament from its file.

pub(crate) mod create;
mod file_names;
mod versions;
