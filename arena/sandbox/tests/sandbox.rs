#![allow(clippy::unwrap_used)]

use std::time::Duration;

use arena_referee::Fault;
use arena_rules::{Game, Point, Position, parse_moves};
use arena_sandbox::{HostFault, MAX_MODULE_BYTES, ModuleError, Player, Program, Reply, Sandbox};
use arena_sdk::wire::{Clocks, Decision, Request, Start};

const MIB: u64 = 1 << 20;

/// A bot whose `choose` has this body. `$n` is a local, and `$count` a global.
fn module(extra: &str, body: &str) -> Vec<u8> {
    let text = format!(
        r#"(module
            (import "arena_v1" "time_left" (func $time_left (result i64)))
            (import "arena_v1" "write_log" (func $write_log (param i32 i32)))
            (import "arena_v1" "report" (func $report (param i32 i32 i32 i32)))
            (import "arena_v1" "board" (func $board (param i32)))
            {extra}
            (memory (export "memory") 1)
            (global $count (mut i32) (i32.const 0))
            (func (export "arena_v1_buffer") (result i32) i32.const 8192)
            (func $choose (export "arena_v1_choose") (param i32) (result i32) (local $n i32) {body}))"#
    );
    wat::parse_str(text).unwrap()
}

fn compile(bytes: &[u8]) -> Program {
    Sandbox::new(1).unwrap().compile(bytes).unwrap()
}

fn player(program: &Program) -> Player {
    Player::new(program, Duration::from_millis(20))
}

fn metered(allowance: Duration) -> Clocks {
    Clocks { allowance, ..Clocks::default() }
}

fn ask_in(position: &Position, player: &mut Player, clocks: Clocks) -> Result<Reply, HostFault> {
    let request = Request {
        decision: Decision::Move,
        color: position.to_move(),
        seed: 1,
        clocks,
        memory_limit: 8 * MIB,
        move_limit: None,
        start: Start::of(position),
        moves: &[],
    };
    player.choose(&request, position)
}

fn ask(player: &mut Player, clocks: Clocks) -> Result<Reply, HostFault> {
    ask_in(&Position::new(Game::Gomoku.into()), player, clocks)
}

fn reply_of(bytes: &[u8]) -> Reply {
    ask(&mut player(&compile(bytes)), metered(Duration::from_millis(20))).unwrap()
}

#[test]
fn each_misdeed_has_its_ending() {
    let grow_to_refusal = "(loop (br_if 0 (i32.ne (memory.grow (i32.const 16)) (i32.const -1))))";
    let cases = [
        ("", "(loop (br 0)) i32.const 0", Fault::Time, "more than the 20ms"),
        (
            "",
            "(loop (memory.fill (i32.const 0) (i32.const 1) (i32.const 65536)) (br 0)) i32.const 0",
            Fault::Time,
            "20ms",
        ),
        (
            "",
            "(loop (call $write_log (i32.const 0) (i32.const 65536)) (br 0)) i32.const 0",
            Fault::Time,
            "20ms",
        ),
        ("(func $spin (loop (br 0))) (start $spin)", "i32.const 0", Fault::Time, "while starting"),
        (
            "(func (export \"arena_v1_start\") (param i32) unreachable)",
            "i32.const 0",
            Fault::Crash,
            "while starting",
        ),
        ("(data (i32.const 65535) \"too long\")", "i32.const 0", Fault::Crash, "while starting"),
        ("", "unreachable", Fault::Crash, "panicked"),
        ("", "(i32.div_u (i32.const 1) (local.get $n))", Fault::Crash, "divide by zero"),
        ("", "(i32.load (i32.const -4))", Fault::Crash, "out of bounds"),
        ("", "(call $choose (i32.const 0))", Fault::Crash, "overflowed its stack"),
        ("", "(call $write_log (i32.const -1) (i32.const -1)) i32.const 0", Fault::Crash, "`write_log`"),
        ("", "(call $board (i32.const 65500)) i32.const 0", Fault::Crash, "`board`"),
        ("", &format!("{grow_to_refusal} unreachable"), Fault::Memory, "8 MiB"),
        ("", "(drop (memory.grow (i32.const -1))) unreachable", Fault::Memory, "8 MiB"),
        (
            "(table 1 funcref)",
            "(drop (table.grow (ref.null func) (i32.const 200000))) unreachable",
            Fault::Memory,
            "memory",
        ),
        ("", "i32.const -1", Fault::IllegalMove, "answered -1"),
    ];
    for (extra, body, fault, words) in cases {
        let failure = reply_of(&module(extra, body)).answer.unwrap_err();
        assert!(failure.fault == fault && failure.deed.contains(words), "{extra} {body}: {failure:?}");
    }
}

fn bare_module(memory: &str, buffer: i32) -> Vec<u8> {
    let exports = format!(
        r#"(func (export "arena_v1_buffer") (result i32) i32.const {buffer})
           (func (export "arena_v1_choose") (param i32) (result i32) i32.const 0)"#
    );
    wat::parse_str(format!(r#"(module {memory} {exports})"#)).unwrap()
}

#[test]
fn a_module_that_cannot_start_loses() {
    let fault = |pages: u32, buffer| {
        let memory = format!(r#"(memory (export "memory") {pages})"#);
        reply_of(&bare_module(&memory, buffer)).answer.map_err(|failure| failure.fault)
    };
    assert_eq!(fault(128, 0), Ok(Point::new(0, 0)));
    assert_eq!(fault(129, 0), Err(Fault::Memory));
    assert_eq!(fault(65536, 0), Err(Fault::Memory));
    assert_eq!(fault(1, 65536 - 4095), Err(Fault::Crash));
}

#[test]
fn a_bot_that_copes_with_refused_memory_plays_on() {
    assert_eq!(
        reply_of(&module("", "(drop (memory.grow (i32.const 999))) i32.const 0x0201")).answer,
        Ok(Point::new(1, 2))
    );
}

#[test]
fn just_under_budget_plays_and_just_over_loses() {
    let count_up =
        "(loop (br_if 0 (i32.lt_u (local.tee $n (i32.add (local.get $n) (i32.const 1))) (i32.const 50000))))";
    let program = compile(&module("", &format!("{count_up} i32.const 0")));
    let reply = |allowance| ask(&mut player(&program), metered(allowance)).unwrap();
    let needed = reply(Duration::from_secs(1)).used;
    assert_eq!(needed, Duration::from_micros(35), "a change here needs a new METER_VERSION");
    assert_eq!(reply(needed).answer, Ok(Point::new(0, 0)));
    assert_eq!(reply(needed - Duration::from_nanos(1)).answer.unwrap_err().fault, Fault::Time);
}

#[test]
fn the_real_clock_stops_a_loop() {
    let clocks = Clocks { real_time: true, ..metered(Duration::from_millis(30)) };
    let program = compile(&module("", "(loop (br 0)) i32.const 0"));
    let reply = ask(&mut Player::new(&program, Duration::from_secs(600)), clocks).unwrap();
    assert_eq!(reply.answer.unwrap_err().fault, Fault::Time);
    assert!(reply.used > clocks.allowance);
}

#[test]
fn a_bot_that_watches_the_meter_stops_in_time() {
    let reply =
        reply_of(&module("", "(loop (br_if 0 (i64.gt_u (call $time_left) (i64.const 19000)))) i32.const 0"));
    assert_eq!((reply.answer, reply.used.as_micros()), (Ok(Point::new(0, 0)), 999));
}

#[test]
fn state_lasts_for_a_game_and_no_longer() {
    let body = "(global.set $count (i32.add (global.get $count) (i32.const 1)))
        (i32.store8 (i32.const 0) (i32.add (i32.load8_u (i32.const 0)) (i32.const 1)))
        (i32.or (global.get $count) (i32.shl (i32.load8_u (i32.const 0)) (i32.const 8)))";
    let program = compile(&module("", body));
    for _game in 0..3 {
        let mut player = player(&program);
        let answers =
            [(); 2].map(|()| ask(&mut player, metered(Duration::from_millis(1))).unwrap().answer.unwrap());
        assert_eq!(answers, [Point::new(1, 1), Point::new(2, 2)]);
    }
}

#[test]
fn a_report_and_the_end_of_the_log_come_back() {
    let body =
        "(call $write_log (i32.const 0) (i32.const 65536)) (call $write_log (i32.const 0) (i32.const 4))
        (call $report (i32.const -7) (i32.const 3) (i32.const 4) (i32.const 3)) unreachable";
    let reply = reply_of(&module(r#"(data (i32.const 0) "bye\ff\07\07\ff\ff\63\63")"#, body));
    assert_eq!((reply.log.len(), reply.log.ends_with(b"bye\xff")), (8192, true));
    assert_eq!((reply.report.evaluation, reply.report.depth), (Some(-7), Some(3)));
    assert_eq!(reply.report.line, parse_moves("h8 pass").unwrap());
}

#[test]
fn the_board_import_marks_stones_and_legal_points() {
    let program = compile(&module(
        "",
        "(call $board (i32.const 0)) (call $write_log (i32.const 24) (i32.const 8)) i32.const 0",
    ));
    let reply = ask_in(
        &Position::new(Game::Othello.into()),
        &mut player(&program),
        metered(Duration::from_millis(1)),
    );
    assert_eq!(reply.unwrap().log, [3, 3, 0, 2, 1, 3, 3, 3]);
}

#[test]
fn an_interruption_and_a_full_pool_are_the_hosts_fault() {
    let sandbox = Sandbox::new(1).unwrap();
    let quick = sandbox.compile(&module("", "i32.const 0")).unwrap();
    let mut players = [(); 3].map(|()| player(&quick));
    let started = players.each_mut().map(|player| ask(player, metered(Duration::from_millis(1))).is_ok());
    assert_eq!(started, [true, true, false]);
    drop(players);

    let mut endless = player(&sandbox.compile(&module("", "(loop (br 0)) i32.const 0")).unwrap());
    let playing = std::thread::spawn(move || ask(&mut endless, metered(Duration::from_secs(3600))));
    std::thread::sleep(Duration::from_millis(50));
    sandbox.interrupt();
    assert!(matches!(playing.join().unwrap(), Err(HostFault::Interrupted)));
}

#[test]
fn a_file_that_is_no_bot_is_refused_with_its_cause() {
    let wat = |text| wat::parse_str(text).unwrap();
    let whole = module("", "i32.const 0");
    let cases = [
        (Vec::new(), "an empty file"),
        (b"fn main() {}".to_vec(), "a text file"),
        (b"\x7fELF\x02".to_vec(), "a native program"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (wat("(module)"), "does not export `arena_v1_choose`"),
        (bare_module("(memory 1)", 0), "does not export `memory`"),
        (bare_module(r#"(memory (export "memory") 1 1 shared)"#, 0), "threads"),
        (wat(r#"(module (func (export "arena_v2_choose")))"#), "Upgrade the arena"),
        (
            wat(r#"(module (func (export "arena_v1_choose")))"#),
            "is () -> () in the module, but must be (i32) -> (i32)",
        ),
        (wat(r#"(module (import "arena_v1" "board" (func)))"#), "`board` is () -> ()"),
        (
            wat(r#"(module (import "wasi_snapshot_preview1" "fd_write" (func)))"#),
            "`wasi_snapshot_preview1.fd_write`",
        ),
        (wat(r#"(module (import "a" "\00\1b[2J" (func)))"#), "`a.  [2J`"),
        (module("(table 100001 funcref)", "i32.const 0"), "table"),
    ];
    let sandbox = Sandbox::new(1).unwrap();
    for (bytes, words) in cases {
        let message = sandbox.compile(&bytes).err().unwrap().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!(sandbox.compile(&vec![0; MAX_MODULE_BYTES + 1]).err(), Some(ModuleError::TooLarge));
}
