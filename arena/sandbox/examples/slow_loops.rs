//! Measures how much processor time a metered second takes in the slowest loops that an honest bot may run.
//! The backstop is set from this: `cargo run --example slow_loops`. It needs 4 GiB of memory.
//!
//! The loops are machine code that wasmtime makes, so a debug build gives the same figures.

use std::error::Error;
use std::time::Duration;

use arena_players::{PlayerFactory, PlayerSetup};
use arena_referee::Fault;
use arena_rules::{Game, Position};
use arena_sandbox::{Sandbox, SandboxSettings, backstop, thread_cpu_time};
use arena_sdk::wire::{Clocks, Decision, Request, Start};

const RUNS: usize = 3;
const TIMED: Duration = Duration::from_millis(10);
const AMPLE: Duration = Duration::from_secs(60);
const TABLES_MIB: [u64; 3] = [16, 256, 4096];

/// Steps `$key` through every 32-bit number.
const NEXT_KEY: &str = "(i32.mul (local.get $key) (i32.const 1664525))";

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let sandbox = Sandbox::new(SandboxSettings::in_process(1))?;
    println!("Processor time for each metered second, as the median of {RUNS} runs:");
    let mut slowest = 0f64;
    for (name, mib, body) in loops() {
        let times = (0..RUNS).map(|_| measure(&sandbox, mib, &body)).collect::<Result<Vec<_>>>()?;
        let median = |which: usize| {
            let mut times: Vec<_> = times.iter().map(|run| run[which]).collect();
            times.sort();
            times[RUNS / 2]
        };
        let factor = median(1).div_duration_f64(TIMED);
        slowest = slowest.max(factor);
        print!("{factor:8.1} s  {name}");
        if mib > 1 {
            print!(", {mib} MiB (first use: {:.2} s a GiB)", median(0).as_secs_f64() * 1024.0 / mib as f64);
        }
        println!();
    }
    let margin = backstop(Duration::ZERO, 0);
    println!(
        "Three times the slowest is {:.0} s. The backstop allows {:?}, and {:?} for each GiB.",
        3.0 * slowest,
        backstop(Duration::from_secs(1), 0) - margin,
        backstop(Duration::ZERO, 1 << 30) - margin
    );
    Ok(())
}

/// Each with its memory in MiB. None does any other work, which would make it look quicker.
fn loops() -> Vec<(&'static str, u64, String)> {
    let mut loops = Vec::new();
    for mib in TABLES_MIB {
        let entry = format!("(i32.load (i32.and (local.get $key) (i32.const {})))", (mib << 20) - 4);
        let independent = format!(
            "(local.set $key (i32.add {NEXT_KEY} (i32.const 1))) (local.set $sum (i32.add (local.get $sum) {entry}))"
        );
        loops.push(("hash probes", mib, independent));
        // Every entry is the same odd number, so the keys do not fall into a short cycle that a cache would hold.
        loops.push(("dependent hash probes", mib, format!("(local.set $key (i32.add {NEXT_KEY} {entry}))")));
    }
    let roots = "f64.sqrt ".repeat(8);
    loops.push((
        "square roots",
        1,
        format!("(f64.add (local.get $x) (f64.const 1e30)) {roots} local.set $x"),
    ));
    let call = format!(
        "(local.set $key (i32.add {NEXT_KEY} (i32.const 1)))
         (call_indirect (i32.shr_u (local.get $key) (i32.const 28)))"
    );
    loops.push(("indirect calls", 1, call));
    loops
}

/// The first move reads and then writes every page, as the first probes would. The second runs the loop until its
/// time is up. Returns the processor time of each.
fn measure(sandbox: &Sandbox, mib: u64, body: &str) -> Result<[Duration; 2]> {
    let (pages, half, last_page) = (mib * 16, mib << 19, (mib << 20) - 4096);
    let targets: String = (0..16).map(|index| format!("{index} ")).collect();
    let functions = "(func)".repeat(16);
    let text = format!(
        r#"(module
            (memory (export "memory") {pages}) (global $is_filled (mut i32) (i32.const 0))
            {functions} (table 16 funcref) (elem (i32.const 0) {targets})
            (func (export "arena_v1_buffer") (result i32) i32.const 0)
            (func (export "arena_v1_choose") (param i32) (result i32) (local $key i32) (local $sum i32) (local $x f64)
                (if (i32.eqz (global.get $is_filled)) (then
                    (loop
                        (local.set $key (i32.add (local.get $key) (i32.const 4096)))
                        (local.set $sum (i32.add (local.get $sum) (i32.load (local.get $key))))
                        (br_if 0 (i32.ne (local.get $key) (i32.const {last_page}))))
                    (memory.fill (i32.const 0) (i32.const 1) (i32.const {half}))
                    (memory.fill (i32.const {half}) (i32.const 1) (i32.const {half}))
                    (global.set $is_filled (i32.const 1))
                    (return (local.get $sum))))
                (memory.fill (i32.const 0) (i32.const 1) (i32.const 4096))
                (local.set $key (i32.const 1))
                (loop {body} (br_if 0 (local.get $key)))
                (i32.add (local.get $sum) (i32.trunc_sat_f64_s (local.get $x)))))"#
    );
    let bot = sandbox.compile(&wat::parse_str(text)?)?;
    let mut player = bot.player(PlayerSetup { startup: AMPLE, ..PlayerSetup::default() });
    let position = Position::new(Game::Gomoku.into());
    let mut ask = |allowance| {
        let request = Request {
            decision: Decision::Move,
            color: position.to_move(),
            seed: 1,
            clocks: Clocks { allowance, ..Clocks::default() },
            memory_limit: mib << 20,
            move_limit: None,
            start: Start::of(&position),
            moves: &[],
        };
        let began = thread_cpu_time();
        player.choose(&request, &position).map(|reply| (reply, thread_cpu_time() - began))
    };
    let ((filled, filling), (looped, looping)) = (ask(AMPLE)?, ask(TIMED)?);
    match (filled.answer, looped.answer) {
        (Ok(_), Err(late)) if late.fault == Fault::Time && looped.used >= TIMED => Ok([filling, looping]),
        answers => Err(format!("the loop did not use its metered time: {answers:?}").into()),
    }
}
