//! What the machine does costs no bot anything.

use std::process::Stdio;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::modules::{bot, clock_watcher};
use crate::support::{Shell, of_games, succeeded, until};

#[test]
fn a_tournament_has_the_same_games_on_an_idle_machine_and_an_overloaded_one() {
    let shell = Shell::new();
    shell.write("watcher.wasm", clock_watcher());
    shell.build_engine("gomocup.cpp", "engine.wasm");
    let bots = "['watcher.wasm', 'engine.wasm', 'house/windows', 'house/random']";
    shell.write(
        "cup.toml",
        format!(
            "game = 'gomoku'\nsize = 9\ngames = 2\nseed = 5\nmove-time = '2ms'\ntime = '1s'\nbots = {bots}"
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
    let mut shell = Shell::new();
    let data = format!("(data (i32.const 65536) \"{}\")", "x".repeat(65_000));
    let functions = "(func (drop (call $legal (i32.const 1))))".repeat(3000);
    shell.write("large.wasm", bot(&format!("{data} {functions}"), "(call $legal (i32.const 0))"));
    let _server = shell.serve();
    shell.write("queue.toml", "game = 'gomoku'\ngames = 100000\nbots = ['house/windows', 'house/random']");
    shell.text("tournament submit queue.toml");
    shell.write("cup.toml", "game = 'gomoku'\ngames = 4\nseed = 1\nmove-time = '1ms'\nstartup-time = '1ms'\nbots = ['large.wasm', 'house/random']");
    let cold = shell.json("tournament submit cup.toml --wait");
    assert_eq!(
        (of_games(&cold, "micros"), &cold["faults"]),
        (of_games(&shell.json("tournament run cup.toml"), "micros"), &json!([]))
    );
}

#[test]
fn a_pause_in_the_middle_of_a_move_forfeits_nothing_on_either_clock() {
    let shell = Shell::new();
    // It thinks for the first 100 ms of its time, so it is nearly always in a move.
    let think =
        "(loop (br_if 0 (i64.gt_u (call $time_left) (i64.const 1900000)))) (call $legal (i32.const 0))";
    shell.write("steady.wasm", bot("", think));
    for clock in ["metered", "real"] {
        let flags = format!(
            "--games 4 --openings random --move-limit 6 --move-time 2s --startup-time 1m --jobs 1 --clock {clock} --out {clock} --json"
        );
        let mut command = shell.command(&format!("match steady.wasm steady.wasm --game gomoku {flags}"));
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        until(|| {
            std::fs::metadata(shell.path(&format!("{clock}/games.jsonl")))
                .is_ok_and(|journal| journal.len() > 0)
        });
        kill_process(Pid::from_child(&child), Signal::STOP).unwrap();
        std::thread::sleep(Duration::from_millis(2500));
        kill_process(Pid::from_child(&child), Signal::CONT).unwrap();
        let report: Value = serde_json::from_str(&succeeded(child.wait_with_output().unwrap())).unwrap();
        assert_eq!(of_games(&report, "ending"), ["move-limit"; 4], "{clock}");
    }
}
