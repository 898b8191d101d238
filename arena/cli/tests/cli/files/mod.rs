//! Files of games and results.

mod encodings;
mod rate;
mod records;
