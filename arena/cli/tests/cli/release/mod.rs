//! What the release stored opens whole, goes on, and plays again move for move. `tests/release` has it.

mod bots;
mod database;
mod replay;
mod run;

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use crate::support::Shell;

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/release").join(name)
}

fn frozen(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path(name)).unwrap()).unwrap()
}

/// Copies the files in a folder of the fixtures.
fn copy(from: &str, shell: &Shell, to: &str) {
    for file in walkdir::WalkDir::new(path(from)).into_iter().map(Result::unwrap) {
        let name = file.path().strip_prefix(path(from)).unwrap().to_str().unwrap();
        if file.file_type().is_file() {
            shell.write(&format!("{to}/{}", name.trim_end_matches(".in")), fs::read(file.path()).unwrap());
        }
    }
}

/// Today's answer has all that the release's had, and may have more fields. The dump's times are moved when it
/// is loaded, so a time need only be there.
#[track_caller]
fn assert_holds(today: &Value, release: &Value, place: &str) {
    match (today, release) {
        (Value::Object(today), Value::Object(release)) => {
            for (key, was) in release {
                let place = format!("{place}.{key}");
                let Some(is) = today.get(key) else { panic!("{place} is gone") };
                if key.ends_with("_at") || key == "deadline" {
                    assert_eq!(is.is_null(), was.is_null(), "{place}");
                } else {
                    assert_holds(is, was, &place);
                }
            }
        }
        (Value::Array(today), Value::Array(release)) if today.len() == release.len() => {
            for (index, (is, was)) in today.iter().zip(release).enumerate() {
                assert_holds(is, was, &format!("{place}[{index}]"));
            }
        }
        _ => assert_eq!(today, release, "{place}"),
    }
}

#[test]
fn saved_records_open_as_they_did() {
    let shell = Shell::new();
    copy("records", &shell, ".");
    for (name, shown) in frozen("records.json").as_object().unwrap() {
        assert_holds(&shell.json(&format!("record show {name}")), shown, name);
    }
    let unfinished = &shell.json("record show unfinished.json")["games"][0];
    assert_eq!((unfinished["moves"].as_array().unwrap().len(), &unfinished["result"]), (6, &Value::Null));
}
