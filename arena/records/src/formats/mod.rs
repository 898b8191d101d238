//! One module for each format. A reader hands the [`crate::reading::collector::Collector`] a draft for each game that it finds.

pub(crate) mod csv;
pub(crate) mod ggf;
pub(crate) mod json;
pub(crate) mod list;
pub(crate) mod pgn;
pub(crate) mod psq;
pub(crate) mod sgf;
pub(crate) mod wthor;
