//! `arena match` and `arena tournament run`.

use std::collections::HashSet;
use std::fs;

use serde_json::json;

use crate::support::{RANDOM, Running, Shell, of_games, until};

const CUP: &str = r#"game = "gomoku"
games = 4
bots = ["house/random", "house/windows", "./mine.wasm"]"#;

fn shell_with_cup() -> Shell {
    let shell = Shell::new();
    shell.write("cup/cup.toml", CUP);
    shell.write("cup/mine.wasm", RANDOM);
    shell
}

#[test]
fn a_match_prints_the_contracted_json() {
    let report = Shell::new().json("match house/windows house/random --game gomoku --seed 7");
    let (first, best) = (&report["games"][0], &report["standings"][0]);
    assert_eq!(
        [&first["black"], &first["white"], &first["result"], &first["ending"]],
        ["house/windows", "house/random", "black", "five"]
    );
    assert_eq!(
        [&best["name"], &best["games"], &best["points"], &report["warnings"]],
        [&json!("house/windows"), &json!(20), &json!(20.0), &json!([])]
    );
    assert!(["low", "elo", "high"].map(|field| best[field].as_f64().unwrap()).is_sorted_by(|a, b| a < b));
}

#[test]
fn the_seed_and_not_the_jobs_decides_the_games() {
    let shell = Shell::new();
    let play = |flags| {
        shell.json(&format!("match house/random house/random --game renju --games 30 --time 1s+1ms {flags}"))
    };
    let report = play("--seed 1 --jobs 1");
    assert_eq!(report, play("--seed 1 --jobs 7"));
    assert_ne!(report["games"], play("--seed 2")["games"]);
    assert_eq!(
        HashSet::<_>::from_iter(of_games(&report, "moves")).len(),
        30,
        "the two seats draw different numbers"
    );
}

#[test]
fn deterministic_bots_play_distinct_games_and_each_opening_with_both_colours() {
    let shell = Shell::new();
    shell.write("first.wasm", wat::parse_str(first_legal_move_bot()).unwrap());
    let report = shell.json("match house/edges first.wasm --game othello --seed 3");
    assert_eq!(HashSet::<_>::from_iter(of_games(&report, "moves")).len(), 20);
    assert!(of_games(&report, "ending").iter().all(|ending| ending == "discs"));
    assert!(
        of_games(&report, "moves").iter().any(|moves| moves.as_array().unwrap().contains(&json!("pass")))
    );
    for [there, back] in report["games"].as_array().unwrap().as_chunks().0 {
        assert_eq!(there["moves"].as_array().unwrap()[..6], back["moves"].as_array().unwrap()[..6]);
        assert_eq!((&there["black"], &there["white"]), (&back["white"], &back["black"]));
    }
    let repeated = shell.json("match house/edges first.wasm --game othello --openings none");
    assert!(repeated["warnings"][0].as_str().unwrap().starts_with("18 of the games repeated"));
}

/// The whole bot that the interface's page shows.
fn first_legal_move_bot() -> &'static str {
    include_str!("../../../../../sdk/interface.md")
        .split("```wat")
        .nth(1)
        .unwrap()
        .split("```")
        .next()
        .unwrap()
}

#[test]
fn each_misbehaving_bot_loses_its_own_games_and_no_others() {
    let shell = Shell::new();
    let bots = [
        ("time", "(loop (br 0)) i32.const 0"),
        ("crash", "(call $choose (i32.const 0))"),
        ("memory", "(drop (memory.grow (i32.const 5600))) unreachable"),
        ("illegal-move", "i32.const 0x6363"),
    ];
    for (ending, body) in bots {
        shell.write_bot("bad.wasm", body);
        shell.write("cup.toml", "game = 'gomoku'\ngames = 2\nmove-time = '5ms'\nbots = ['bad.wasm', 'house/windows', 'house/random']");
        let report = shell.json("tournament run cup.toml");
        let mut endings = of_games(&report, "ending");
        endings.sort_by_key(|found| found != ending);
        assert_eq!(endings, [ending, ending, ending, ending, "five", "five"]);
        assert_eq!(
            (&report["standings"][2]["name"], &report["standings"][2]["points"]),
            (&json!("bad.wasm"), &json!(0.0))
        );
    }
}

#[test]
fn a_forbidden_move_loses_and_the_author_is_told_why() {
    let shell = Shell::new();
    shell.write_bot("h8.wasm", "(call $log (i32.const 8000) (i32.const 4)) i32.const 0x0707");
    shell.write("openings.txt", "f8 a1 g8 a3 h6 a5 h7 a7");
    let words = "match h8.wasm house/random --game renju --games 1 --openings openings.txt";
    let game = &shell.json(words)["games"][0];
    assert_eq!([&game["result"], &game["ending"], &game["notes"][0]["log"]], ["white", "forbidden", "oops"]);
    let said = String::from_utf8(shell.command(words).output().unwrap().stderr).unwrap();
    assert!(said.contains("it played h8, but Black may not make a double three.\n  | oops"), "{said}");
}

#[test]
fn size_move_limit_and_the_real_clock_reach_the_games() {
    let report = Shell::new().json("match house/random house/random --game gomoku --size 20 --openings random --move-limit 8 --clock real --move-time 1m --startup-time 1m");
    assert!(of_games(&report, "ending").iter().all(|ending| ending == "move-limit"));
    assert!(of_games(&report, "moves").iter().any(|moves| moves.to_string().contains("\"t")));
}

#[test]
fn a_tournament_prints_standings_and_a_cross_table() {
    let table = shell_with_cup().text("tournament run cup/cup.toml");
    let rows: Vec<Vec<_>> = table.lines().map(|line| line.split_whitespace().collect()).collect();
    assert_eq!(
        (&rows[1][..2], &rows[1][6..11]),
        (&["1", "house/windows"][..], &["8", "8", "8", "0", "0"][..])
    );
    assert_eq!(rows[4].join(" "), "Ranked by: Points, then Head to head, then Sonneborn-Berger, then Wins.");
    assert_eq!(rows[7], ["1", "house/windows", "-", "4", "4"]);
}

#[test]
fn a_killed_run_resumes_to_the_same_games() {
    let shell = shell_with_cup();
    shell.write("cup/cup.toml", CUP.replace("games = 4", "games = 400"));
    let run = Running(shell.command("tournament run cup/cup.toml --out out").spawn().unwrap());
    until(|| fs::metadata(shell.path("out/games.jsonl")).is_ok_and(|file| file.len() > 10_000));
    run.kill();
    let journal = fs::read(shell.path("out/games.jsonl")).unwrap();
    shell.write("out/games.jsonl", &journal[..9_999]);

    let resumed = shell.json("tournament run cup/cup.toml --out out");
    assert_eq!(fs::read_to_string(shell.path("out/games.jsonl")).unwrap().lines().count(), 1200);
    shell.write(
        "cup/cup.toml",
        format!("seed = {}\n{}", resumed["seed"], CUP.replace("games = 4", "games = 400")),
    );
    assert_eq!(resumed, shell.json("tournament run cup/cup.toml"));
}

#[test]
fn every_format_resumes_from_any_game_to_the_same_end_at_any_jobs() {
    let shell = Shell::new();
    let bots = |count| format!("bots = {:?}", vec!["house/random"; count]);
    for (format, settings) in [
        ("swiss", format!("games = 2\n{}", bots(33))),
        ("knockout", format!("games = 2\n{}", bots(33))),
        ("gauntlet", format!("games = 2\n{}", bots(33))),
        ("sprt", format!("elo1 = 50\n{}", bots(2))),
    ] {
        shell.write("cup.toml", format!("game = 'othello'\nseed = 2\nformat = '{format}'\n{settings}"));
        let whole = shell.json(&format!("tournament run cup.toml --jobs 9 --out {format}"));
        let journal = shell.read(&format!("{format}/games.jsonl"));
        shell.write(&format!("{format}/games.jsonl"), &journal[..journal.len() * 3 / 5]);
        assert_eq!(
            whole,
            shell.json(&format!("tournament run cup.toml --jobs 1 --out {format}")),
            "{format}"
        );
        assert_eq!(whole["format"]["kind"], format);
    }
    shell.write("cup.toml", shell.read("cup.toml").replace("elo1 = 50", "elo1 = 60"));
    shell.refuses("tournament run cup.toml --out sprt", 1, "its `format_settings` differs");
}

#[test]
fn a_dry_run_checks_and_estimates_and_leaves_nothing() {
    let shell = shell_with_cup();
    let estimate = &shell.json("tournament run cup/cup.toml --dry-run --jobs 2 --out out")["estimate"];
    assert_eq!([&estimate["most_games"], &estimate["seconds"]], [&json!(12), &json!(36.0)]);
    assert!(!shell.path("out").exists());
    shell.write("cup/mine.wasm", "hello");
    shell.refuses("tournament run cup/cup.toml --dry-run", 1, "not a WebAssembly module");
}

#[test]
fn a_copy_of_another_bot_is_flagged() {
    let warnings = &shell_with_cup().json("tournament run cup/cup.toml")["warnings"];
    assert_eq!(warnings[0], "These bots are the same module, byte for byte: house/random, ./mine.wasm.");
}

#[test]
fn the_warning_of_a_copy_comes_before_any_game_ends() {
    let shell = Shell::new();
    // A folder in the way of the first transcript ends the run in its first game.
    shell.write("said/1-black.txt/in-the-way", "");
    let flags = "--game gomoku --games 1 --transcripts said";
    for name in ["one.wasm", "two.wasm"] {
        shell.write(name, crate::support::modules::engine("", "unreachable"));
    }
    shell.refuses(&format!("match one.wasm two.wasm {flags}"), 1, "byte for byte: one.wasm, two.wasm.");
    let output = shell.command("match one.wasm two.wasm --game gomoku --games 1").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr).matches("byte for byte").count(), 1);
}

#[test]
fn each_file_has_a_name_of_its_own_in_the_results_and_the_folder() {
    let shell = Shell::new();
    let alike =
        [1, 2, 10].map(|number| format!("cs101-othello-final-project-of-the-autumn-term-{number}.wasm"));
    let files: Vec<_> = alike.iter().map(String::as_str).chain(["a/bot.wasm", "b/bot.wasm"]).collect();
    for (place, file) in files.iter().enumerate() {
        shell.write_bot(file, &format!("i32.const {}", 0x6360 + place));
    }
    shell.write("cup.toml", format!("game = 'othello'\ngames = 2\nbots = {files:?}"));
    let report = shell.json("tournament run cup.toml --out out");
    let manifest: serde_json::Value = serde_json::from_str(&shell.read("out/tournament.json")).unwrap();
    for (place, file) in files.iter().enumerate() {
        let hash = arena_tournaments::sha256(&fs::read(shell.path(file)).unwrap());
        let bot = json!({"name": file, "bot": file, "sha256": hash});
        assert_eq!([&report["bots"][place], &manifest["bots"][place]], [&bot; 2]);
        let row = report["standings"].as_array().unwrap().iter().find(|row| row["entrant"] == place).unwrap();
        assert_eq!(row["name"], *file);
        assert_eq!(shell.read("out/games.jsonl").matches(&format!("\"{file}\"")).count(), 8);
    }
}

#[test]
fn two_projects_of_one_name_go_by_their_paths() {
    let shell = Shell::new();
    shell.write_bot("bot.wasm", "(call $legal (i32.const 0))");
    for folder in ["new", "old"] {
        shell.write(&format!("{folder}/bot.toml"), "name = 'mine'\ngames = ['gomoku']\nlang = 'c'");
        shell.write(&format!("{folder}/Makefile"), "all:\n\tmkdir -p build && cp ../bot.wasm build\n");
    }
    let game = &shell.json("match ./new ./old --games 1")["games"][0];
    assert_eq!([&game["black"], &game["white"]], ["./new", "./old"]);
}

#[test]
fn a_folder_resumes_with_the_modules_that_it_kept() {
    let shell = shell_with_cup();
    let whole = shell.json("tournament run cup/cup.toml --out out");
    let (journal, manifest) = (shell.read("out/games.jsonl"), shell.read("out/tournament.json"));
    let resume = |flags: &str| {
        shell.write("out/games.jsonl", &journal[..journal.len() / 2]);
        shell.json(&format!("tournament run cup/cup.toml --out out {flags}"))
    };
    shell.write_bot("cup/mine.wasm", "unreachable");
    shell.refuses("tournament run cup/cup.toml --out out", 1, "./mine.wasm has changed. Go on with it");
    assert_eq!(resume("--kept-modules"), whole);
    fs::remove_file(shell.path("cup/mine.wasm")).unwrap();
    assert_eq!(resume(""), whole);

    // The run was begun by an arena whose house/windows always crashed.
    let earlier = crate::support::modules::bot("", "unreachable");
    let hash = arena_tournaments::sha256(&earlier);
    shell.write(&format!("out/modules/{hash}.wasm"), earlier);
    shell.write("out/tournament.json", manifest.replace(whole["bots"][1]["sha256"].as_str().unwrap(), &hash));
    let resumed = resume("");
    assert_eq!([&resumed["faults"][0]["name"], &resumed["bots"][1]["sha256"]], ["house/windows", &hash]);
    assert_eq!(resumed.get("module_changes"), None);

    shell.write(&format!("out/modules/{hash}.wasm"), "damaged");
    let mended = resume("");
    assert_eq!(
        (&mended["games"], &mended["module_changes"][0]["old_sha256"]),
        (&whole["games"], &json!(hash))
    );
}

#[test]
fn a_folder_is_never_mixed_with_another_tournament() {
    let shell = shell_with_cup();
    shell.text("tournament run cup/cup.toml --out out");
    let journal = fs::read_to_string(shell.path("out/games.jsonl")).unwrap();
    shell.write("out/games.jsonl", format!("{journal}{journal}"));
    shell.refuses("tournament run cup/cup.toml --out out", 1, "damaged at line 13");
    shell.write("out/games.jsonl", &journal);
    shell.write_bot("cup/mine.wasm", "unreachable");
    shell.refuses("tournament run cup/cup.toml --out out", 1, "its `bots` differs");
    assert_eq!(fs::read_to_string(shell.path("out/games.jsonl")).unwrap(), journal);
}

#[test]
fn bad_input_names_its_cause_and_leaves_nothing() {
    let shell = shell_with_cup();
    shell.write("notes.wasm", "hello");
    shell.write("empty.wasm", wat::parse_str("(module)").unwrap());
    shell.write("typo.toml", CUP.replace("games", "gmaes"));
    for (words, code, message) in [
        (
            "match notes.wasm house/random --game gomoku",
            1,
            "notes.wasm: this is a text file, not a WebAssembly module",
        ),
        ("match empty.wasm house/random --game gomoku", 1, "does not export `arena_v1_choose`"),
        ("match absent.wasm house/random --game gomoku", 1, "cannot read absent.wasm"),
        (
            "match house/nobody house/random --game renju",
            1,
            "there is no bot house/nobody; for renju, use house/random or house/windows",
        ),
        ("match house/edges house/random --game gomoku", 1, "house/edges does not play gomoku"),
        ("match ada/deep house/random --game gomoku", 1, "arena tournament submit"),
        ("match house/random house/random --game chess", 2, "use one of gomoku"),
        ("match house/random house/random --game renju --size 19", 2, "size 15 only"),
        ("match house/random house/random --game renju --move-time 100", 2, "such as 100ms"),
        ("match house/random house/random", 2, "--game"),
        (
            "tournament run typo.toml",
            1,
            "typo.toml: line 2: `gmaes`: there is no such key; did you mean `games`?",
        ),
    ] {
        shell.refuses(&format!("{words} --out out --json"), code, message);
    }
    assert!(!shell.path("out").exists());
}
