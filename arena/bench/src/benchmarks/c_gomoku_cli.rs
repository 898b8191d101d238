//! c-gomoku-cli, with two native random engines.

use anyhow::{Result, ensure};

use super::random_engine;
use crate::harness::bench::Bench;
use crate::harness::figures::{Target, show};
use crate::harness::process::{self, Cores};

const GAMES: u32 = 2000;

pub fn method(bench: &Bench) -> String {
    match bench.flags.peer {
        Some(_) => format!(
            "In turn with each run, c-gomoku-cli plays {} such games on the same cores, one at a time on each, between \
             native random engines that it keeps running.",
            bench.size(GAMES)
        ),
        None => "With --peer, c-gomoku-cli is measured beside it.".into(),
    }
}

/// NaN without a peer.
pub fn games_per_second(bench: &Bench, cores: &Cores) -> Result<f64> {
    let Some(peer) = &bench.flags.peer else { return Ok(f64::NAN) };
    let (games, engine) = (bench.size(GAMES), std::env::current_exe()?);
    let engine = format!("cmd={} {}", engine.display().to_string().replace(' ', "\\ "), random_engine::FLAG);
    let settings = format!("-fatalerror -rule 0 -boardsize 15 -games {games} -concurrency {}", cores.count());
    let mut command = cores.command(peer);
    command
        .args(["-each", "tc=60/1", &engine, "-engine", "name=a", "-engine", "name=b"])
        .args(settings.split(' '));
    let (printed, seconds) = process::output(command.current_dir(bench.folder()))?;
    let played_out =
        printed.matches("by five connection").count() + printed.matches("fullfilled board").count();
    ensure!(played_out == games as usize, "the peer played {played_out} of {games} games to their end");
    Ok(f64::from(games) / seconds)
}

/// Prints the arena's games a second, the peer's, and how many times faster the arena is.
pub fn compare(bench: &Bench, what: &str, [ours, peers]: [f64; 2], least_ratio: f64) {
    show(&format!("{what}: arena"), ours, "games/s");
    if bench.flags.peer.is_some() {
        show(&format!("{what}: c-gomoku-cli"), peers, "games/s");
        bench.judge(&format!("{what}: ratio"), ours / peers, "times", Target::AtLeast(least_ratio));
    }
}
