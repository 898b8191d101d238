//! Bots' Elo tables and people's ratings.

mod fit;
pub(crate) mod history;
pub(crate) mod ladder_ratings;
pub(crate) mod large_fits;
pub(crate) mod people;
mod people_policy;
pub(crate) mod person_record;
pub(crate) mod pools;
pub(crate) mod rating_tables;
pub(crate) mod staleness;
pub(crate) mod statistics;
pub(crate) mod totals;
