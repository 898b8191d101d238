//! Modules that misbehave. Each is refused, or loses its own games and nothing else.

use std::process::Stdio;

use serde_json::Value;

use crate::support::modules::{bot, engine, tangle};
use crate::support::{Psql, Running, Shell, of_games};

const LOG_BYTES_PER_GAME: usize = (64 + 8 + 1) << 10;
const PLAY: &str = "(call $legal (i32.const 0))";
const GROW_UNTIL_REFUSED: &str = "(loop (br_if 0 (i32.ne (memory.grow (i32.const 16)) (i32.const -1))))";

fn forever(body: &str) -> Vec<u8> {
    bot("", &format!("(loop {body} (br 0)) i32.const 0"))
}

fn saying(text: &str) -> Vec<u8> {
    let length = text.replace("\\n", "n").replace("\\00", "0").replace("\\ff", "f").len();
    engine(text, &format!("(call $say (i32.const 1) (i32.const 9000) (i32.const {length}))"))
}

fn wat(text: &str) -> Vec<u8> {
    wat::parse_str(text).unwrap()
}

/// Each with its ending, and some words of the reason.
fn losers() -> Vec<(&'static str, Vec<u8>, &'static str, &'static str)> {
    let at_second_move = "(global.set $count (i32.add (global.get $count) (i32.const 1))) (i32.eq (global.get $count) (i32.const 2))";
    let flood =
        |stream| format!("(loop (call $say (i32.const {stream}) (i32.const 9000) (i32.const 60000)) (br 0))");
    let start = |body: &str| format!("(func (export \"arena_v1_start\") (param i32) {body})");
    let command = |rest: &str| wat(&format!("(module (memory (export \"memory\") {rest})"));
    vec![
        ("loop", forever(""), "time", "more than the 5ms"),
        (
            "start-section-loop",
            bot("(func $spin (loop (br 0))) (start $spin)", PLAY),
            "time",
            "20ms allowed while starting",
        ),
        ("start-export-loop", bot(&start("(loop (br 0))"), PLAY), "time", "while starting"),
        ("start-trap", bot(&start("unreachable"), PLAY), "crash", "while starting"),
        (
            "data-out-of-bounds",
            bot("(data (i32.const 131071) \"too long\")", PLAY),
            "crash",
            "while starting",
        ),
        ("fill-loop", forever("(memory.fill (i32.const 0) (i32.const 1) (i32.const 131072))"), "time", "5ms"),
        ("copy-loop", forever("(memory.copy (i32.const 0) (i32.const 1) (i32.const 131071))"), "time", "5ms"),
        (
            "table-fill-loop",
            bot(
                "(table 9999 funcref)",
                "(loop (table.fill (i32.const 0) (ref.null func) (i32.const 9999)) (br 0)) i32.const 0",
            ),
            "time",
            "",
        ),
        ("endless-growth", bot("", &format!("{GROW_UNTIL_REFUSED} unreachable")), "memory", "16 MiB"),
        ("huge-growth", bot("", "(drop (memory.grow (i32.const -1))) unreachable"), "memory", "16 MiB"),
        ("refused-growth-loop", forever("(drop (memory.grow (i32.const 9999)))"), "time", ""),
        (
            "table-growth",
            bot("(table 1 funcref)", "(drop (table.grow (ref.null func) (i32.const 200000))) unreachable"),
            "memory",
            "memory",
        ),
        ("recursion", bot("", "(call $choose (i32.const 0))"), "crash", "overflowed its stack"),
        ("tail-recursion", bot("", "(return_call $choose (i32.const 0))"), "time", "5ms"),
        ("log-flood", forever("(call $log (i32.const 0) (i32.const 131072))"), "time", "5ms"),
        ("print-flood", bot("", &format!("{} i32.const 0", flood(1))), "time", "5ms"),
        ("random-flood", forever("(drop (call $random (i32.const 0) (i32.const 131072)))"), "time", "5ms"),
        ("long-sleep", bot("", &format!("(call $sleep (i64.const -1)) {PLAY}")), "time", "5ms"),
        ("many-naps", forever("(call $sleep (i64.const 1))"), "time", "5ms"),
        (
            "exit-mid-game",
            bot(
                "",
                &format!(
                    "(if (block (result i32) {at_second_move}) (then (call $exit (i32.const 3)))) {PLAY}"
                ),
            ),
            "crash",
            "exited with status 3",
        ),
        ("division-by-zero", bot("", "(i32.div_u (i32.const 1) (local.get $n))"), "crash", "divide by zero"),
        ("wild-load", bot("", "(i32.load (i32.const -4))"), "crash", "out of bounds"),
        (
            "wild-log",
            bot("", "(call $log (i32.const -1) (i32.const -1)) i32.const 0"),
            "crash",
            "`write_log`",
        ),
        ("wild-board", bot("", "(call $board (i32.const 131000)) i32.const 0"), "crash", "`board`"),
        (
            "wild-write",
            bot("", "(call $say (i32.const 1) (i32.const -9) (i32.const 99)) i32.const 0"),
            "crash",
            "`fd_write`",
        ),
        ("no-point", bot("", "i32.const -1"), "illegal-move", "answered -1"),
        ("off-the-board", bot("", "i32.const 0x6363"), "illegal-move", "off the board"),
        ("same-point", bot("", "i32.const 0"), "illegal-move", "taken"),
        (
            "engine-exits-at-once",
            command("1) (func (export \"_start\"))"),
            "crash",
            "exited with status 0 while starting",
        ),
        (
            "engine-never-reads",
            command("1) (func (export \"_start\") (loop (br 0)))"),
            "time",
            "while starting",
        ),
        ("engine-too-large", command("257) (func (export \"_start\"))"), "memory", "while starting"),
        ("engine-exits-mid-game", engine("", "(call $exit (i32.const 1))"), "crash", "exited with status 1"),
        ("engine-loop", engine("", "(loop (br 0))"), "time", "5ms"),
        ("engine-recursion", engine("", "(call $think)"), "crash", "overflowed its stack"),
        (
            "engine-growth",
            engine("", &format!("{GROW_UNTIL_REFUSED} (call $exit (i32.const 1))")),
            "memory",
            "16 MiB",
        ),
        ("engine-sleep", engine("", "(call $sleep (i64.const 3600000000000))"), "time", "5ms"),
        ("engine-silence", engine("", ""), "time", "without answering"),
        ("engine-line-without-end", engine("x", &flood(1)), "time", "5ms"),
        ("engine-message-flood", engine(&"MESSAGE depth 1\\n".repeat(3750), &flood(1)), "time", "5ms"),
        ("engine-error-flood", engine("x\\n", &flood(2)), "time", "5ms"),
        ("engine-comma", saying(",\\n"), "illegal-move", "answered `,`"),
        ("engine-rubbish", saying("\\ff\\00 interrupted\\n"), "illegal-move", "something other than a move"),
        ("engine-off-the-board", saying("99,99\\n"), "illegal-move", "off the board"),
    ]
}

#[test]
fn each_loses_its_own_games_within_its_bounds_and_the_game_beside_it_is_untouched() {
    let shell = Shell::new();
    let play = |first: &str| {
        let settings = "game = 'gomoku'\ngames = 2\nseed = 1\nmove-time = '5ms'\nstartup-time = '20ms'\nmemory = '16MiB'";
        shell.write("cup.toml", format!("{settings}\nbots = ['{first}', 'house/windows', 'house/random']"));
        let games = shell.json("tournament run cup.toml --jobs 3")["games"].as_array().unwrap().clone();
        games.into_iter().partition::<Vec<_>, _>(|game| game["black"] == first || game["white"] == first)
    };
    shell.write("good.wasm", bot("", PLAY));
    let (_, undisturbed) = play("good.wasm");
    for (name, module, ending, words) in losers() {
        let file = format!("{name}.wasm");
        shell.write(&file, module);
        let (own, beside) = play(&file);
        assert_eq!((own.len(), &beside), (4, &undisturbed), "{name}");
        for game in own {
            let loser = if game["result"] == "black" { &game["white"] } else { &game["black"] };
            assert!(
                *loser == file
                    && game["ending"] == ending
                    && game["reason"].as_str().unwrap().contains(words),
                "{name}: {} {}",
                game["ending"],
                game["reason"]
            );
            assert!(
                !game["reason"].to_string().contains("backstop"),
                "{name} must be stopped by the meter itself"
            );
            let logs = game["notes"].as_array().into_iter().flatten().filter_map(|note| note["log"].as_str());
            assert!(logs.map(|log| log.chars().count()).sum::<usize>() <= LOG_BYTES_PER_GAME, "{name}");
        }
    }
}

/// Each module is refused with its words, here and by the shell's server, which plays a few games of a tournament
/// during each upload.
fn assert_refused_beside_a_tournament(shell: &Shell, refused: Vec<(Vec<u8>, &str)>) {
    let db = Psql::of_server(&shell.path("data"));
    db.hold_new_games();
    let games = 2 * refused.len();
    shell.write(
        "cup.toml",
        format!("game = 'gomoku'\ngames = {games}\nseed = 1\nbots = ['house/windows', 'house/random']"),
    );
    shell.text("tournament submit cup.toml --key cup");
    for (place, (module, words)) in (1..).zip(refused) {
        shell.write("bad.wasm", module);
        let here = shell.refuses("bot check bad.wasm --game gomoku", 1, words);
        db.release_games(&format!("number <= 2 * {place}"));
        assert_eq!(shell.refuses("bot push bad.wasm --name bad --game gomoku", 1, words), here);
    }
    let beside = shell.json("tournament submit cup.toml --key cup --wait");
    let alone = shell.json("tournament run cup.toml --compile-time 10m");
    assert_eq!(of_games(&beside, "moves"), of_games(&alone, "moves"));
}

#[test]
fn each_is_refused_in_the_same_words_here_and_by_a_server_whose_tournament_is_untouched() {
    let mut shell = Shell::new();
    shell.variables.push(("ARENA_MODULE_LIMIT", "8MiB".into()));
    let _server = shell.serve();
    let whole = bot("", PLAY);
    let refused = vec![
        (bot(&"(func)".repeat(100_001), PLAY), "100000 functions"),
        (bot(&"(global i32 (i32.const 0))".repeat(10_001), PLAY), "10000 globals"),
        (bot(&format!("(elem func {})", "$say ".repeat(100_001)), PLAY), "100000 elements"),
        (bot("(memory 1)", PLAY), "one memory"),
        (bot("(table 1 funcref) (table 1 funcref)", PLAY), "one table"),
        (wat("(module (memory 1 1 shared))"), "without threads"),
        (wat("(module (memory i64 1))"), "memory64"),
        (
            bot("", "(drop (f32x4.relaxed_min (v128.const i64x2 0 0) (v128.const i64x2 0 0))) i32.const 0"),
            "relaxed SIMD",
        ),
        (bot(r#"(import "env" "launch" (func))"#, PLAY), "imports `env.launch`"),
        (
            bot(r#"(import "wasi_snapshot_preview1" "sock_send" (func))"#, PLAY),
            "`wasi_snapshot_preview1.sock_send`, which",
        ),
        (wat(r#"(module (memory (export "memory") 1))"#), "does not export `arena_v1_choose`"),
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (
            bot("", "(call $log (i32.const 8000) (i32.const 6)) unreachable"),
            "the bot panicked or aborted (ending: crash).\nIt was to make the first move.\nIts log ends:\n  | oops",
        ),
        (
            bot("", &format!("(if (i32.load8_u (i32.const 5)) (then unreachable)) {PLAY}")),
            "as White in Gomoku 15×15",
        ),
        (
            bot("", "i32.const 0x0102"),
            "played c2, but that point is taken (ending: illegal-move).\nIt was to move after c2",
        ),
        (bot("", "(call $sleep (i64.const 1000000001)) i32.const 0"), "(ending: time)"),
        (saying(",\\n"), "[the arena had sent: INFO time_left 2147483647 | BEGIN]"),
    ];
    assert_refused_beside_a_tournament(&shell, refused);
    shell.write("large.wasm", [whole, vec![0; 8 << 20]].concat());
    shell.refuses("bot push large.wasm --name bad --game gomoku --module-limit 9MiB", 1, "limit of 8 MiB");
}

/// Apart from the others, since a slow machine could compile none of them within this limit.
#[test]
fn a_module_that_takes_too_long_to_compile_is_refused_in_the_same_way() {
    let mut shell = Shell::new();
    shell.variables.push(("ARENA_COMPILE_TIME", "1s".into()));
    let _server = shell.serve();
    assert_refused_beside_a_tournament(
        &shell,
        vec![(tangle(10, 1500, 3000), "takes more than 1s to compile")],
    );
}

#[test]
fn a_module_that_needs_too_much_memory_to_compile_is_refused() {
    let shell = Shell::new();
    // The compiler keeps a table of all the blocks for each local that is set after them.
    let locals: String = (0..30_000).map(|local| format!("i32.const 0 local.set {local} ")).collect();
    let function =
        format!("(func (local {}) {} {locals})", "i32 ".repeat(30_000), "(block (br 0))".repeat(10_000));
    shell.write("greedy.wasm", bot(&function, PLAY));
    shell.refuses(
        "bot check greedy.wasm --compile-memory 400MiB --compile-time 10m",
        1,
        "more than 400 MiB to compile",
    );
}

/// Each of these bots keeps its whole limit in use. With all eight jobs at once, that would be 1 GiB.
#[test]
fn greedy_bots_queue_for_memory_and_play_the_same_games() {
    let shell = Shell::new();
    let fill = "(if (i32.gt_s (memory.grow (i32.const 1022)) (i32.const 0)) (then (memory.fill (i32.const 131072) (i32.const 1) (i32.const 66977792))))";
    shell.write("greedy.wasm", bot("", &format!("{fill} {PLAY}")));
    let play =
        "match greedy.wasm greedy.wasm --game gomoku --games 8 --seed 1 --memory 64MiB --jobs 8 --json";
    let mut child = shell
        .command(&format!("{play} --memory-budget 140MiB --watch"))
        .stdout(Stdio::piped())
        .spawn()
        .map(Running)
        .unwrap();
    let queued: Value = serde_json::Deserializer::from_reader(child.0.stdout.take().unwrap())
        .into_iter()
        .next()
        .unwrap()
        .unwrap();
    if let Ok(status) = std::fs::read_to_string(format!("/proc/{}/status", child.0.id())) {
        let peak =
            status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse::<u64>().unwrap()
                >> 10;
        assert!((128..250).contains(&peak), "{peak} MiB");
    }
    assert_eq!(queued["games"], serde_json::from_str::<Value>(&shell.text(play)).unwrap()["games"]);
    assert_eq!(queued["faults"], serde_json::json!([]));
    shell.refuses(&format!("{play} --memory-budget 100MiB"), 1, "one game may take 136 MiB");
}
