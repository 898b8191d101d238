//! What the machine does costs no bot anything.

use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::process::{Pid, Signal, WaitOptions, waitpid};
use serde_json::{Value, json};

use crate::support::modules::{bot, clock_watcher};
use crate::support::{Running, Shell, of_games, succeeded, until};

#[test]
fn a_tournament_has_the_same_games_on_an_idle_machine_and_an_overloaded_one() {
    let shell = Shell::new();
    shell.write("watcher.wasm", clock_watcher());
    shell.build_engine("gomocup.cpp", "engine.wasm");
    let bots = "['watcher.wasm', 'engine.wasm', 'house/windows', 'house/random']";
    shell.write(
        "cup.toml",
        format!(
            "game = 'gomoku'\nsize = 9\ngames = 2\nseed = 5\nmove-time = '2ms'\ntime = '1s'\nmove-limit = 10\nbots = {bots}"
        ),
    );
    let idle = shell.json("tournament run cup.toml --jobs 1");
    let (threads, is_done) =
        (4 * std::thread::available_parallelism().unwrap().get(), AtomicBool::new(false));
    let overloaded = std::thread::scope(|scope| {
        for _ in 0..threads {
            scope.spawn(|| {
                while !is_done.load(Ordering::Relaxed) {
                    std::hint::spin_loop()
                }
            });
        }
        let output = shell.command(&format!("tournament run cup.toml --jobs {threads} --json")).output();
        is_done.store(true, Ordering::Relaxed);
        output.unwrap()
    });
    assert_eq!(serde_json::from_str::<Value>(&succeeded(overloaded)).unwrap(), idle);
    assert_eq!(idle["faults"], json!([]));
}

#[test]
fn a_cold_start_of_a_large_module_in_a_full_queue_costs_it_nothing() {
    let mut shell = Shell::with_own_cache();
    shell.variables.push(("ARENA_JOBS", "1".into()));
    // Compiling it takes hundreds of times as long as it has to start.
    let data = format!("(data (i32.const 65536) \"{}\")", "x".repeat(65_000));
    let functions = "(func (drop (call $legal (i32.const 1))))".repeat(300);
    shell.write("large.wasm", bot(&format!("{data} {functions}"), "(call $legal (i32.const 0))"));
    shell.write_bot("small.wasm", "(call $legal (i32.const 40))");
    shell.write_bot("endless.wasm", "(loop (br 0)) i32.const 0");
    let _server = shell.serve();
    let settings = "game = 'gomoku'\ngames = 4\nseed = 1\nmemory = '16MiB'";
    let ahead = shell.submit(&format!("{settings}\nmove-time = '1h'\nbots = ['endless.wasm', 'small.wasm']"));
    let cup = "move-time = '1ms'\nstartup-time = '1ms'\nbots = ['large.wasm', 'small.wasm']";
    shell.write("cup.toml", format!("{settings}\n{cup}"));
    let cold = shell.json("tournament submit cup.toml --wait");
    assert_eq!(shell.json(&format!("tournament cancel {ahead}"))["played"], 0);
    assert_eq!(
        (of_games(&cold, "micros"), &cold["faults"]),
        (of_games(&shell.json("tournament run cup.toml"), "micros"), &json!([]))
    );
}

#[test]
fn a_pause_in_the_middle_of_a_move_forfeits_nothing_on_either_clock() {
    for (clock, thinking_micros) in [("metered", 5000), ("real", 30_000)] {
        let shell = Shell::new();
        // It thinks for long beside all else that a game takes, so it is nearly always in a move.
        let until_left = 2_000_000 - thinking_micros;
        let think = format!("(loop (br_if 0 (i64.gt_u (call $time_left) (i64.const {until_left}))))");
        shell.write_bot("steady.wasm", &format!("{think} (call $legal (i32.const 0))"));
        // The match is far from its end, however late the pause comes.
        let flags = "--games 100000 --openings none --move-limit 4 --move-time 2s --startup-time 1m --jobs 1";
        let mut command = shell.command(&format!(
            "match steady.wasm steady.wasm --game gomoku {flags} --clock {clock} --out run"
        ));
        let run = Running(command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap());
        let endings = || -> Vec<_> {
            let journal = std::fs::read(shell.path("run/games.jsonl")).unwrap_or_default();
            let games = serde_json::Deserializer::from_slice(&journal).into_iter::<Value>();
            games.map_while(Result::ok).map(|mut game| game["ending"].take()).collect()
        };
        until(|| !endings().is_empty());
        run.signal(Signal::STOP);
        waitpid(Some(Pid::from_child(&run.0)), WaitOptions::UNTRACED).unwrap();
        let before = endings().len();
        std::thread::sleep(Duration::from_millis(2100));
        run.signal(Signal::CONT);
        until(|| endings().len() > before);
        assert!(endings().iter().all(|ending| ending == "move-limit"), "{clock}: {:?}", endings());
    }
}
