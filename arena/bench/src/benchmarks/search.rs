//! What the sandbox and the meter cost a searching bot.

use std::io::{Seek, Write};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use serde::Deserialize;

use crate::harness::bench::Bench;
use crate::harness::figures::{Target, method, show};
use crate::harness::process;

const MOVE_MILLIS: u32 = 60;

#[derive(Deserialize)]
struct Report {
    games: Vec<PlayedGame>,
}

#[derive(Deserialize)]
struct PlayedGame {
    moves: Vec<String>,
    notes: Vec<Note>,
}

#[derive(Deserialize)]
struct Note {
    ply: usize,
    #[serde(default)]
    log: String,
}

pub fn run(bench: &Bench) -> Result<()> {
    let millis = bench.size(MOVE_MILLIS);
    method(&format!(
        "house/search plays itself twice on one core, metered at {millis} ms a move; the nodes in its log are divided by the time \
         of the whole command. The same source, built natively with the same optimisation, then searches the same positions \
         in the same order, each for as long as its nodes took on average. It is built twice: as cargo does by default, and \
         with every instruction that this processor has. Medians of {}.",
        bench.flags.runs
    ));
    for game in ["gomoku", "othello"] {
        let words =
            format!("match house/search house/search --game {game} --games 2 --jobs 1 --seed 1 --json");
        let play = |millis| {
            process::output(&mut bench.arena(&bench.one_core, &format!("{words} --move-time {millis}ms")))
        };
        // So that the module is compiled.
        play(1)?;
        let [sandboxed, plain, tuned] = bench.medians(|| {
            let (printed, seconds) = play(millis)?;
            let Report { games } = serde_json::from_str(&printed)?;
            let nodes: f64 = games.iter().flat_map(|game| &game.notes).map(Note::nodes).sum();
            ensure!(nodes > 0.0, "house/search logged no nodes");
            let native = |program| natively(bench, program, game, &games, seconds / nodes);
            Ok([nodes / seconds, native(&bench.flags.plain_search)?, native(&bench.flags.tuned_search)?])
        })?;
        show(&format!("{game}: in the sandbox"), sandboxed / 1e6, "M nodes/s");
        for (build, native) in [("default build", plain), ("build for this processor", tuned)] {
            show(&format!("{game}: native, {build}"), native / 1e6, "M nodes/s");
            bench.judge(
                &format!("{game}: share of that"),
                100.0 * sandboxed / native,
                "%",
                Target::AtLeast(70.0),
            );
        }
    }
    Ok(())
}

impl Note {
    fn nodes(&self) -> f64 {
        self.log.lines().filter_map(|line| line.strip_suffix(" nodes")?.parse::<f64>().ok()).sum()
    }
}

/// Nodes a second. `bots/search/examples/native.rs` reads the questions.
fn natively(
    bench: &Bench,
    program: &Path,
    game: &str,
    games: &[PlayedGame],
    seconds_per_node: f64,
) -> Result<f64> {
    let mut questions = tempfile::tempfile()?;
    for PlayedGame { moves, notes } in games {
        for note in notes {
            writeln!(questions, "{} {}", note.nodes() * seconds_per_node, moves[..note.ply].join(" "))?;
        }
        writeln!(questions)?;
    }
    questions.rewind()?;
    let mut command = bench.one_core.command(program);
    let (nodes, seconds) = process::output(command.arg(game).stdin(questions))?;
    Ok(nodes.parse::<f64>().context("the native search printed no count")? / seconds)
}
