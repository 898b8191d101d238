//! The benchmarks still run, and still count what they time. At this size they judge no speed.
#![allow(clippy::unwrap_used)]

use std::path::Path;
use std::process::Command;

const BENCH: &str = env!("CARGO_BIN_EXE_arena-bench");

#[test]
#[ignore = "it needs the arena and an example built beside it, so scripts/test runs it afterwards"]
fn every_benchmark_runs_at_a_small_size() {
    let built = Path::new(BENCH).parent().unwrap();
    let mut bench = Command::new(BENCH);
    bench.args(["--runs", "1", "--shrink", "1000", "--arena"]).arg(built.join("arena"));
    bench
        .envs(["ARENA_PLAIN_SEARCH", "ARENA_TUNED_SEARCH"].map(|name| (name, built.join("examples/native"))));
    let output = bench.output().unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{printed}");
    let lost = printed.lines().find_map(|line| line.trim().strip_prefix("Moves that some socket never got"));
    assert_eq!(lost.and_then(|rest| rest.split_whitespace().next()), Some("0"), "{printed}");
}
