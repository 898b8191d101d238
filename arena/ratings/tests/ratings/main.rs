#![allow(clippy::unwrap_used)]

mod matches;

use std::io::Write;
use std::path::PathBuf;

/// A file of the public test data, unless that is absent.
fn public_data(name: &str) -> Option<Vec<u8>> {
    let folder = PathBuf::from(std::env::var_os("ARENA_TEST_DATA").unwrap_or_default());
    let file = std::fs::read(folder.join(name)).ok();
    if file.is_none() {
        writeln!(std::io::stderr(), "SKIPPED: {name} is not in ARENA_TEST_DATA").unwrap();
    }
    file
}
