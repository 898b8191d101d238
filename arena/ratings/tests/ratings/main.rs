#![allow(clippy::unwrap_used)]

mod coverage;
mod fit;
mod matches;
mod pins;
mod simulation;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}
