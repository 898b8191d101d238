#![allow(clippy::unwrap_used)]

mod coverage;
mod files;
mod fit;
mod matches;
mod pins;
mod simulation;

use std::io::Write;
use std::path::PathBuf;

use proptest::test_runner::{Config, RngSeed};

/// A file of the public test data, unless that is absent.
fn public_data(name: &str) -> Option<Vec<u8>> {
    let folder = PathBuf::from(std::env::var_os("ARENA_TEST_DATA").unwrap_or_default());
    let file = std::fs::read(folder.join(name)).ok();
    if file.is_none() {
        // Unlike eprintln!, this is not captured.
        let _ = writeln!(std::io::stderr(), "SKIPPED: {name} is not in ARENA_TEST_DATA");
    }
    file
}

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}
