//! The scripts in scripts/examples.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::contract::items;
use crate::support::{ARENA, RANDOM, Shell, succeeded, until};

fn example(shell: &Shell, name: &str, words: &str) -> Command {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../scripts/examples");
    let mut command = shell.command_of(&folder.join(name), words);
    command.env("ARENA_BIN", ARENA).env("no_proxy", "127.0.0.1");
    command
}

#[test]
fn the_sprt_gate_has_an_exit_code_for_each_verdict_and_others_for_errors() {
    let shell = Shell::new();
    let test = "--game othello --move-time 1ms --seed 1 --elo1 100";
    for (words, code, verdict) in [
        (format!("house/edges house/random {test}"), 0, "pass\n"),
        (format!("house/random house/edges {test}"), 3, "fail\n"),
        (format!("house/random house/random {test} --games 2"), 4, "undecided\n"),
        (format!("./absent.wasm house/random {test}"), 1, ""),
        (format!("house/edges house/random {test} --elo0 200"), 2, ""),
    ] {
        let output = example(&shell, "sprt-gate", &words).output().unwrap();
        assert_eq!(
            (output.status.code(), &*String::from_utf8_lossy(&output.stdout)),
            (Some(code), verdict),
            "{words}"
        );
    }
}

#[test]
fn the_class_contest_leaves_out_a_broken_file_and_is_held_once() {
    let mut shell = Shell::new();
    let _server = shell.serve();
    shell.write("class/Ada \"A\" O'Neil.wasm", RANDOM);
    shell.write_bot("class/小明.WASM", "(call $legal (i32.const 0))");
    shell.write("class/essay.wasm", "my essay");
    let run = || succeeded(example(&shell, "class-contest", "othello class out").output().unwrap());
    assert_eq!(run(), run());
    assert_eq!(items(&shell.json("tournament list")["tournaments"]).count(), 1);
    assert!(shell.read("out/left-out.txt").starts_with("essay.wasm\n"));
    let standings = shell.read("out/standings.csv");
    assert!(standings.lines().count() == 3 && standings.contains(",org/小明,"), "{standings}");
    assert_eq!(shell.read("out/games.pgn").matches("[Result ").count(), 20);
}

#[test]
fn curl_alone_submits_follows_and_exports() {
    let mut shell = Shell::new();
    let server = shell.serve();
    shell.write("cup.toml", "game = 'othello'\nbots = ['house/random', 'house/random']");
    let curl = |key: &str| example(&shell, "only-curl", &format!("cup.toml {key}"));
    let [first, again] = ["monday"; 2].map(|key| succeeded(curl(key).output().unwrap()));
    assert!(first == again && first == shell.text("tournament export 1"), "{first}");

    shell.write("cup.toml", "game = 'othello'\nregistration = 'open'");
    let waiting = curl("tuesday").stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    until(|| server.get("/api/v1/tournaments/2")["id"] == 2);
    shell.text("tournament cancel 2");
    for (output, words) in
        [(waiting.wait_with_output(), "was cancelled"), (curl("monday").output(), "key-reused")]
    {
        let output = output.unwrap();
        assert!(
            output.status.code() == Some(1) && String::from_utf8_lossy(&output.stderr).contains(words),
            "{output:?}"
        );
    }
}
