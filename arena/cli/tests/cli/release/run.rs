//! The release's half-played folder.

use std::fs;

use arena_tournaments::{house, sha256};
use serde_json::{Value, json};

use super::{assert_holds, copy, frozen, path, replay};
use crate::support::Shell;
use crate::support::contract::items;

const RESUME: &str = "tournament run run.toml --out out";

fn shell_with_run() -> Shell {
    let shell = Shell::new();
    copy("run", &shell, ".");
    for module in ["rust.wasm", "c.wasm", "assemblyscript.wasm"] {
        shell.write(module, fs::read(path("bots").join(module)).unwrap());
    }
    shell
}

fn ranks(report: &Value) -> Vec<(&Value, &Value)> {
    items(&report["standings"]).map(|row| (&row["name"], &row["rank"])).collect()
}

#[test]
fn with_the_modules_of_its_day_it_ends_as_it_did_and_keeps_its_tie_breaks() {
    let (shell, finished) = (shell_with_run(), frozen("run/finished.json"));
    let modules = replay::modules();
    for hash in items(&finished["bots"]).map(|bot| bot["sha256"].as_str().unwrap()) {
        shell.write(&format!("out/modules/{hash}.wasm"), &modules[hash]);
    }
    assert_holds(&shell.json(RESUME), &finished, "resumed");
    shell.write("out/games.jsonl", "");
    assert_holds(&shell.json(RESUME), &finished, "played again");

    // The tie-breaks of a run that begins today would rank these games otherwise.
    let mut manifest: Value = serde_json::from_str(&shell.read("out/tournament.json")).unwrap();
    manifest["tie_breaks"] = json!("fide-2026");
    shell.write("out/tournament.json", manifest.to_string());
    assert_ne!(ranks(&shell.json(RESUME)), ranks(&finished));
}

#[test]
fn after_the_house_bots_are_rebuilt_it_keeps_its_games_and_says_where_they_changed() {
    let (shell, finished) = (shell_with_run(), frozen("run/finished.json"));
    let house_bots = [("edges", 0), ("random", 2)].map(|(name, place)| {
        (name, sha256(name.as_bytes()), finished["bots"][place]["sha256"].as_str().unwrap())
    });
    // So that they differ from today's, whether or not those have been rebuilt.
    let manifest = house_bots
        .iter()
        .fold(shell.read("out/tournament.json"), |text, (_, other, hash)| text.replace(hash, other));
    shell.write("out/tournament.json", &manifest);
    let journal = shell.read("out/games.jsonl");

    let resumed = shell.json(RESUME);
    assert!(shell.read("out/games.jsonl").starts_with(&journal));
    assert_eq!(items(&resumed["games"]).count(), 12);
    assert!(items(&resumed["games"]).take(6).eq(items(&finished["games"]).take(6)));
    let changes = house_bots.map(|(name, old, _)| {
        let new = sha256(&house::find(name, None).unwrap().module());
        assert!(shell.path(&format!("out/modules/{new}.wasm")).exists());
        json!({"name": format!("house/{name}"), "after_games": 6, "old_sha256": old, "new_sha256": new})
    });
    for file in ["out/tournament.json", "out/standings.json"] {
        assert_eq!(
            serde_json::from_str::<Value>(&shell.read(file)).unwrap()["module_changes"],
            json!(changes)
        );
    }
    assert_eq!(
        resumed["warnings"][0],
        "house/edges is a different build after the first 6 of the games in games.jsonl."
    );
    assert_eq!(shell.json(RESUME), resumed);
    assert_eq!(items(&shell.json("record show out")["games"]).count(), 12);

    // A finished folder has no game for today's bots to play.
    shell.write("out/tournament.json", &manifest);
    let reported = shell.json(RESUME);
    assert_eq!(
        (reported.get("module_changes"), &reported["bots"][0]["sha256"]),
        (None, &changes[0]["old_sha256"])
    );

    fs::remove_dir_all(shell.path("out/modules")).unwrap();
    shell.write_bot("c.wasm", "unreachable");
    shell.refuses(RESUME, 1, "./c.wasm has changed. Restore it");
}

#[test]
fn a_house_bot_never_takes_the_place_of_a_bot_that_had_only_a_name() {
    let shell = Shell::new();
    let play =
        |bot: &str| format!("match {bot} house/random --a name=mine --game othello --games 2 --out out");
    shell.write_bot("mine.wasm", "unreachable");
    shell.text(&play("./mine.wasm"));
    // As the release wrote it.
    shell.write(
        "out/tournament.json",
        shell.read("out/tournament.json").replace(r#""bot": "./mine.wasm","#, ""),
    );
    shell.text(&play("./mine.wasm"));
    shell.refuses(&play("house/edges"), 1, "mine has changed");
}
