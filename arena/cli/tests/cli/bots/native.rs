//! `exec:` engines, and our bots as engines.

use rustix::process::{Pid, test_kill_process};
use serde_json::json;

use crate::support::{ARENA, Running, Shell, agent, of_games, until};

impl Shell {
    /// A Gomocup engine that runs `on_move` for each move, with the count of its moves in `$n`.
    pub fn write_script(&self, name: &str, first: &str, on_move: &str) {
        let script = format!(
            "#!/bin/sh\n{first}\nn=0\nwhile read -r line; do case $line in\n\
             START*) echo OK ;;\nABOUT*) echo 'name=\"x\"' ;;\nBEGIN* | TURN* | DONE*) n=$((n + 1)); {on_move} ;;\nesac; done\n"
        );
        self.write_program(name, &script);
    }

    fn has_ended(&self, pid_file: &str) -> bool {
        let has_ended = |id: &str| {
            let is_unreaped =
                std::fs::read_to_string(format!("/proc/{id}/stat")).is_ok_and(|stat| stat.contains(") Z "));
            is_unreaped || test_kill_process(Pid::from_raw(id.parse().unwrap()).unwrap()).is_err()
        };
        self.read(pid_file).split_whitespace().all(has_ended)
    }
}

#[test]
fn a_served_bot_plays_as_a_native_engine_in_both_protocols() {
    let shell = Shell::new();
    for (game, bot, ending) in [("renju", "house/windows", "five"), ("othello", "house/edges", "discs")] {
        let bots =
            format!("[{{ bot = \"exec:'{ARENA}' bot serve {bot}\", name = 'served' }}, 'house/random']");
        shell.write(
            "cup.toml",
            format!(
                "game = '{game}'\ngames = 4\nseed = 1\nmove-time = '1m'\nstartup-time = '1m'\nbots = {bots}"
            ),
        );
        let report = shell.json("tournament run cup.toml");
        assert_eq!(
            (of_games(&report, "ending"), &report["conditions"]["clock"]),
            (vec![json!(ending); 4], &json!("real"))
        );
        assert_eq!(report["games"][0]["black"], "served");
    }
}

#[test]
fn each_engine_has_its_own_name_folder_options_and_time_and_a_transcript() {
    let shell = Shell::new();
    shell.write_script("engines/one", "ls >&2", "echo \"$n,0\"");
    shell.write("elsewhere/book.bin", "");
    shell.write_script("two", "ls >&2", "printf '%s,5\\r' $n");
    let first = "--a name=One --a info.max_depth=8 --a move-time=30s";
    let second = "--b folder=elsewhere --b time=2m --b info.threads=2";
    let report = shell.json(&format!(
        "match exec:engines/one exec:../two --game gomoku --games 1 --openings none --startup-time 1m {first} {second} --each info.threads=1 --transcripts said"
    ));
    assert_eq!(
        (of_games(&report, "black"), of_games(&report, "ending")),
        (vec![json!("One")], vec![json!("five")])
    );
    let [black, white] = ["said/1-black.txt", "said/1-white.txt"].map(|file| shell.read(file));
    for (transcript, lines) in [
        (
            &black,
            [
                "! one\n",
                "> INFO timeout_turn 30000\n",
                "> INFO threads 1\n",
                "> INFO max_depth 8\n",
                "< 5,0\n",
                "> END\n",
            ],
        ),
        (
            &white,
            [
                "! book.bin\n",
                "> INFO timeout_match 120000\n",
                "> INFO threads 2\n",
                "> TURN 2,0\n",
                "< 4,5\n",
                "> END\n",
            ],
        ),
    ] {
        assert!(lines.iter().all(|line| transcript.contains(line)), "{transcript}");
    }
    assert!(!white.contains("max_depth") && !white.contains("threads 1"));
}

#[test]
fn taking_in_its_settings_is_part_of_an_engines_start() {
    let shell = Shell::new();
    shell.write_script("loads", "", "echo \"$n,0\"");
    shell.write("loads", shell.read("loads").replace("ABOUT*)", "'INFO rule'*) sleep 4 ;;\nABOUT*)"));
    assert_eq!(shell.text("bot ask exec:./loads --game gomoku --move-time 3s --startup-time 10m"), "b1");
}

#[test]
fn a_late_move_loses_unless_it_is_within_the_tolerance() {
    let shell = Shell::new();
    shell.write_script("slow", "", "sleep 0.3; echo \"$n,0\"");
    let play = |tolerance| {
        let flags =
            format!("--games 1 --openings none --move-limit 1 --startup-time 1m --a tolerance={tolerance}");
        shell.json(&format!("match exec:./slow house/random --game gomoku {flags}"))["games"][0].take()
    };
    assert_eq!(play("0")["reason"], "took more than the 100ms allowed");
    assert!(play("1m")["micros"][0].as_u64().unwrap() >= 300_000);
}

#[test]
fn an_engine_that_hangs_ignores_signals_talks_rubbish_or_exits_loses_its_own_games_and_is_gone() {
    let shell = Shell::new();
    shell.write_script("hangs", "trap '' TERM INT HUP PIPE", "sleep 600 & echo $$ $! >>pids; wait");
    shell.write_script("comma", "", "echo ,");
    shell.write_script("objects", "", "echo ERROR no such rule");
    shell.write_script("quits", "echo 'no weights' >&2; exit 3", ":");
    shell.write_script("dies", "", "kill -KILL $$");
    shell.write_script("floods", "", "yes MESSAGE");
    for (engine, time, ending, reason) in [
        ("hangs", "100ms", "time", "took more than the 100ms allowed"),
        ("floods", "100ms", "time", "took more than the 100ms allowed"),
        ("comma", "1m", "illegal-move", "answered `,`, which is not a point"),
        ("objects", "1h", "illegal-move", "answered with something other than a move"),
        ("quits", "1m", "crash", "exited with status 3 while starting"),
        ("dies", "1m", "crash", "was killed by signal 9"),
    ] {
        let bots =
            format!("['house/windows', 'house/random', {{ bot = 'exec:./{engine}', move-time = '{time}' }}]");
        shell.write(
            "cup.toml",
            format!("game = 'gomoku'\ngames = 1\nmove-time = '1m'\nstartup-time = '1m'\nbots = {bots}"),
        );
        let report = shell.json("tournament run cup.toml");
        let faults = &report["faults"];
        assert_eq!(
            (&faults[0]["games"], &faults[0]["ending"], &faults[0]["reason"], &faults[1]),
            (&json!(2), &json!(ending), &json!(reason), &json!(null))
        );
        assert_eq!(report["games"].to_string().contains("no weights"), engine == "quits");
    }
    until(|| shell.has_ended("pids"));
}

#[test]
fn no_engine_outlives_a_killed_arena() {
    let shell = Shell::new();
    shell.write_script("hangs", "", "sleep 600 & echo $$ $! >starting; mv starting pids; wait");
    let arena = Running(
        shell
            .command("match exec:./hangs house/random --game gomoku --move-time 1h --jobs 1")
            .spawn()
            .unwrap(),
    );
    until(|| shell.path("pids").exists());
    assert!(!shell.has_ended("pids"));
    arena.kill();
    until(|| shell.has_ended("pids"));
}

#[test]
fn a_wrong_engine_is_named_before_any_game_and_a_server_runs_none() {
    let mut shell = Shell::new();
    shell.write("plain", "");
    shell.write_script("marks", "touch was-run", ":");
    for (words, code, message) in [
        ("exec:./absent", 1, "there is no program ./absent"),
        ("exec:./plain", 1, "chmod +x"),
        ("exec:./marks --b folder=nowhere", 1, "there is no folder"),
        ("exec:./marks --clock metered", 2, "only the real clock"),
        ("exec:./marks --b tolerence=1s", 2, "did you mean `tolerance`"),
    ] {
        shell.refuses(&format!("match house/random {words} --game gomoku"), code, message);
    }
    let server = shell.serve();
    for (bot, message) in [
        ("'exec:./marks'", "never runs a native engine"),
        ("{ bot = 'house/random', time = '1s' }", "no settings of its own"),
    ] {
        shell.write("cup.toml", format!("game = 'gomoku'\nbots = ['house/random', {bot}]"));
        shell.refuses("tournament submit cup.toml", 1, message);
        let token = &shell.variables.iter().find(|(name, _)| *name == "ARENA_TOKEN").unwrap().1;
        let body = format!(
            "--x\r\nContent-Disposition: form-data; name=\"tournament\"\r\n\r\n{}\r\n--x--\r\n",
            shell.read("cup.toml")
        );
        let request = agent().post(format!("http://{}/api/v1/tournaments", server.address));
        let answer = request
            .header("Authorization", format!("Bearer {token}"))
            .content_type("multipart/form-data; boundary=x")
            .send(body);
        assert!(answer.unwrap().into_body().read_to_string().unwrap().contains(message));
    }
    assert!(!shell.path("was-run").exists());
}

#[test]
fn a_served_bot_that_crashes_says_so_and_exits() {
    let shell = Shell::new();
    shell.write_bot("bad.wasm", "unreachable");
    shell.write_program("serve", &format!("#!/bin/sh\nexec '{ARENA}' bot serve bad.wasm"));
    let said = shell.refuses(
        "bot ask exec:./serve --game gomoku --move-time 1m --startup-time 1m",
        1,
        "exited with status 1",
    );
    assert!(said.contains("ERROR the bot panicked or aborted"), "{said}");
}

#[test]
fn an_error_as_a_warning_leaves_a_quick_move_all_of_its_time() {
    let shell = Shell::new();
    shell.write_script("warns", "", "echo ERROR no such key; sleep 2.5; echo 7,7");
    let ask = "bot ask exec:./warns --game gomoku --move-time 1s --startup-time 1m --set tolerance=1m";
    assert_eq!(shell.text(ask), "h8");
}
