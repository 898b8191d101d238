//! What tests are given from outside: public data for the conformance tests, and a data folder to start from.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Where `.cargo/config.toml` points `ARENA_TEST_DATA`.
const USUAL_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../shared/data");

/// A file or folder inside `ARENA_TEST_DATA`, or `None` if it is absent and the test is to skip.
///
/// # Panics
/// If it is absent although `CI` is set and there is a folder of data to read.
#[track_caller]
pub fn path(name: &str) -> Option<PathBuf> {
    let folder = PathBuf::from(std::env::var_os("ARENA_TEST_DATA").unwrap_or(USUAL_FOLDER.into()));
    let path = folder.join(name);
    if path.exists() {
        return Some(path);
    }
    let has_data = [folder, USUAL_FOLDER.into()].iter().any(|folder| folder.read_dir().is_ok());
    assert!(
        !has_data || std::env::var_os("CI").is_none(),
        "{} is missing, and CI may not skip",
        path.display()
    );
    // Unlike eprintln!, this is not captured.
    let _ = writeln!(std::io::stderr(), "SKIPPED: {name} is not in ARENA_TEST_DATA");
    None
}

/// The bytes of the file at [`path`].
#[track_caller]
pub fn read(name: &str) -> Option<Vec<u8>> {
    Some(std::fs::read(path(name)?).unwrap_or_else(|cause| panic!("cannot read {name}: {cause}")))
}

/// Saves a test the making of a database, by copying the data folder that `scripts/test` has made. Without that one,
/// or if the folder exists, it does nothing.
#[track_caller]
pub fn copy_template(data_folder: &Path) {
    if let Some(template) = std::env::var_os("ARENA_TEST_TEMPLATE").filter(|_| !data_folder.exists()) {
        // Under root, the files belong to Postgres's own user, and must stay so.
        let copied = Command::new("cp").arg("-a").arg(template).arg(data_folder).status();
        assert!(copied.is_ok_and(|status| status.success()), "cannot copy ARENA_TEST_TEMPLATE");
    }
}
