//! Pushing bots and submitting tournaments to a real server.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Psql, RANDOM, Running, Server, Shell, of_games, succeeded, until};

pub fn assert_same_games(on_server: &Value, here: &Value) {
    for field in ["number", "moves", "result", "ending", "reason", "notes"] {
        assert_eq!(of_games(on_server, field), of_games(here, field), "{field}");
    }
    let figures = |report: &Value| -> Vec<_> {
        let rows = report["standings"].as_array().unwrap().iter();
        let fields = ["entrant", "rank", "elo", "low", "high", "los", "points", "scores"];
        rows.map(|row| fields.map(|field| row[field].clone())).collect()
    };
    let faults = |report: &Value| -> Vec<_> {
        let rows = report["faults"].as_array().unwrap().iter();
        rows.map(|row| ["entrant", "ending", "games", "first_game", "reason"].map(|field| row[field].clone()))
            .collect()
    };
    assert_eq!(faults(on_server), faults(here));
    for field in ["ranked_by", "rounds", "sprt", "match_stats", "first_move_advantage", "results_by_color"] {
        assert_eq!(on_server[field], here[field], "{field}");
    }
    assert_eq!((figures(on_server), &on_server["warnings"]), (figures(here), &here["warnings"]));
}

#[test]
fn one_file_gives_the_same_games_here_and_on_the_server() {
    let mut shell = Shell::new();
    let server = shell.serve();
    shell.write("cup/my \"bot\" é.wasm", RANDOM);
    shell.write_bot("cup/trap.wasm", "(call $log (i32.const 8000) (i32.const 6)) unreachable");
    shell.write("cup/book.txt", "h8\r\n0,0, 1,1\r\n");
    let bots = r#"['house/windows', 'my "bot" é.wasm', 'trap.wasm', 'house/windows']"#;
    shell.write(
        "cup/cup.toml",
        format!("game = 'renju'\ngames = 6\nseed = 5\nopenings = 'book.txt'\nbots = {bots}"),
    );

    let submitted = shell.json("tournament submit cup/cup.toml --wait");
    assert_same_games(&submitted, &shell.json("tournament run cup/cup.toml"));
    assert_eq!(
        (&submitted["faults"][0]["name"], &submitted["faults"][0]["games"]),
        (&json!("org/trap"), &json!(18))
    );
    let crashed =
        submitted["games"].as_array().unwrap().iter().find(|game| game["ending"] == "crash").unwrap();
    let as_visitor = server.get(&format!("/api/v1/games/{}", crashed["id"]));
    assert!(
        crashed.to_string().contains("oops")
            && !as_visitor.to_string().contains("oops")
            && as_visitor["ending"] == "crash"
    );
    assert_eq!(server.get("/api/v1/ratings")["tables"], json!([]), "its own openings are not rated");
    shell.write("cup/rated.toml", format!("game = 'renju'\ngames = 6\nseed = 5\nbots = {bots}"));
    shell.json("tournament submit cup/rated.toml --wait");
    let rated = server.get("/api/v1/ratings?game=renju")["tables"][0]["standings"].take();
    assert_eq!(
        [0, 1, 2].map(|rank| &rated[rank]["name"]),
        ["house/windows@1", "org/my-bot-é@1", "org/trap@1"]
    );
}

/// Lets so many of the held games be stored, kills the server while it stores the next two, and starts it again.
pub fn kill_in_play(shell: &Shell, Server { process, address }: Server, db: &Psql, stored: u32) -> Server {
    db.play_until(stored);
    let lock = db.lock_tournaments();
    db.release_games(&format!("number <= {stored} + 2"));
    db.until_waiting_for_locks(1);
    process.kill();
    drop(lock);
    db.expire_leases();
    let restarted = Server::start(shell.command(&format!("serve --data data --listen {address}")));
    assert_eq!(restarted.get("/api/v1/tournaments/1")["status"], "running");
    restarted
}

#[test]
fn a_killed_server_finishes_the_tournament_and_wait_outlasts_it() {
    let mut shell = Shell::new();
    let (server, db) = (shell.serve(), Psql::of_server(&shell.path("data")));
    db.hold_new_games();
    shell.write("cup.toml", "game = 'gomoku'\ngames = 60\nseed = 9\nbots = ['house/random', 'house/random']");
    let waiting =
        shell.command("tournament submit cup.toml --wait --json").stdout(Stdio::piped()).spawn().unwrap();
    let _restarted = kill_in_play(&shell, server, &db, 20);
    db.stop_holding_games();
    let submitted = serde_json::from_str(&succeeded(waiting.wait_with_output().unwrap())).unwrap();
    assert_same_games(&submitted, &shell.json("tournament run cup.toml"));
}

#[test]
fn stopping_interrupts_a_thinking_bot_and_costs_it_nothing() {
    let mut shell = Shell::new();
    let server = shell.serve();
    shell.write_bot("slow.wasm", "(loop (br 0)) i32.const 0");
    shell.write(
        "cup.toml",
        "game = 'gomoku'\ngames = 2\nmove-time = '1h'\nopenings = ['h8i9j10']\nbots = ['slow.wasm', 'house/random']",
    );
    shell.text("tournament submit cup.toml");
    until(|| server.get("/api/v1/games/1")["moves"].as_array().unwrap().len() == 4);
    drop(server);
    assert!(!shell.path("data/postgres/postmaster.pid").exists(), "the cluster stops with the server");
    assert_eq!(shell.serve().get("/api/v1/tournaments/1")["played"], 0);
}

#[test]
fn a_worker_plays_the_queue_at_database_url() {
    let mut shell = Shell::new();
    let (server, db) = (shell.serve(), Psql::of_server(&shell.path("data")));
    db.hold_new_games();
    shell.write("cup.toml", "game = 'othello'\ngames = 40\nbots = ['house/random', 'house/edges']");
    shell.text("tournament submit cup.toml");
    // This leaves its Postgres running, as a database that somebody else provides.
    server.process.kill();
    db.stop_holding_games();
    let mut elsewhere = Shell::new();
    elsewhere.refuses("worker", 2, "set DATABASE_URL");
    let socket = std::fs::canonicalize(shell.path("data/postgres")).unwrap();
    elsewhere
        .variables
        .push(("DATABASE_URL", format!("postgres:///postgres?user=arena&host={}", socket.display())));

    let worker = Running(elsewhere.command("worker --jobs 2").spawn().unwrap());
    let site = Server::start(elsewhere.command("serve --listen 127.0.0.1:0 --data unused --jobs 0"));
    until(|| site.get("/api/v1/tournaments/1")["played"] == 40);
    assert!(!elsewhere.path("unused").exists());
    drop((worker, site));
    assert_eq!(shell.serve().get("/api/v1/tournaments/1")["status"], "finished");
}

#[test]
fn a_refusal_names_its_cause_and_stores_nothing() {
    let mut shell = Shell::new();
    shell.write("good.wasm", RANDOM);
    let push = |file: &str| format!("bot push {file} --name mine --game gomoku");
    shell.refuses(&push("good.wasm"), 2, "set ARENA_TOKEN");
    shell.variables.push(("ARENA_TOKEN", "made-up".into()));
    shell.refuses(&push("good.wasm"), 1, "cannot reach the arena at http://127.0.0.1:0");

    let server = shell.serve();
    shell.write(
        "wasi.wasm",
        wat::parse_str(r#"(module (import "wasi_snapshot_preview1" "sock_recv" (func)))"#).unwrap(),
    );
    shell.write("text.wasm", "hello");
    for (file, words) in [
        ("wasi.wasm", "imports `wasi_snapshot_preview1.sock_recv`"),
        ("text.wasm", "not a WebAssembly module"),
    ] {
        let here = shell.refuses(&format!("bot ask {file} --game gomoku"), 1, words);
        assert_eq!(
            here.replace(&format!("{file}: "), ""),
            shell.refuses(&push(file), 1, words),
            "the words are the same"
        );
    }
    shell.refuses("bot push good.wasm --name a/b --game gomoku", 1, "a name is 1 to 32");
    for (bot, words) in
        [("ada/absent", "there is no bot ada/absent"), ("text.wasm", "text.wasm: this is a text file")]
    {
        shell.write("cup.toml", format!("game = 'gomoku'\nbots = ['good.wasm', '{bot}']"));
        shell.refuses("tournament submit cup.toml", 1, words);
    }
    shell.variables.push(("ARENA_TOKEN", shell.text("admin token ada --data data")));
    shell.refuses("tournament submit cup.toml", 1, "ada does not have the role organizer");
    assert_eq!(
        server.get("/api/v1/bots")["bots"].as_array().unwrap().len(),
        arena_tournaments::house::all().count()
    );
    assert_eq!(server.get("/api/v1/tournaments")["tournaments"], json!([]));

    assert_eq!(shell.text(&push("good.wasm")), "ada/mine@1");
    shell.variables.push(("ARENA_TOKEN", "made-up".into()));
    shell.refuses(&push("good.wasm"), 1, "this API token is not valid");
}
