//! Othello's move generator.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};

use crate::harness::bench::Bench;
use crate::harness::figures::{Target, method, show};
use crate::harness::process;

const LEAVES_AT_11: u32 = 212_258_800;

pub fn run(bench: &Bench) -> Result<()> {
    let is_whole = bench.size(LEAVES_AT_11) == LEAVES_AT_11;
    let depth = if is_whole { 11 } else { 9 };
    method(&format!(
        "`arena rules perft --game othello --depth {depth}` on one core; the whole command is timed. With --edax, Edax's `perft` \
         runs in turn with it, by Edax's own time for that depth. Neither has a hash table, and both count the last ply's moves \
         without playing them. Medians of {}.",
        bench.flags.runs
    ));
    let words = format!("rules perft --game othello --depth {depth}");
    let [ours, edax] = bench.medians(|| {
        let (leaves, seconds) = process::output(&mut bench.arena(&bench.one_core, &words))?;
        let leaves: u32 = leaves.parse()?;
        ensure!(!is_whole || leaves == LEAVES_AT_11, "the arena counted {leaves} leaves");
        let edax = bench.flags.edax.as_ref().map(|edax| edax_speed(bench, edax, depth)).transpose()?;
        Ok([f64::from(leaves) / seconds, edax.unwrap_or(f64::NAN)])
    })?;
    show("arena", ours / 1e6, "M leaves/s");
    if bench.flags.edax.is_some() {
        show("Edax", edax / 1e6, "M leaves/s");
        bench.judge("Ratio", ours / edax, "times", Target::AtLeast(1.0));
    }
    Ok(())
}

fn edax_speed(bench: &Bench, edax: &Path, depth: u32) -> Result<f64> {
    let mut command = bench.one_core.command(edax);
    command.args(["-n", "1", "-level", "1", "-book-usage", "off"]).current_dir(edax.parent().unwrap_or(edax));
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).context("Edax has no pipes")?;
    // At the end of its input it would leave without answering.
    let asked = writeln!(input, "perft {depth}");
    let found = BufReader::new(output).lines().map_while(Result::ok).find_map(|line| speed_in(&line, depth));
    child.kill().and_then(|()| child.wait()).and(asked)?;
    found.context("Edax printed no count; is data/eval.dat beside it?")
}

/// A row has the ply, the leaves, five more counts and then the time as M:SS.mmm.
fn speed_in(row: &str, depth: u32) -> Option<f64> {
    let cells: Vec<_> = row.split(',').map(str::trim).collect();
    let [ply, leaves, .., time, _] = cells[..] else { return None };
    let seconds = time.split(':').try_fold(0.0, |sum, part| Some(60.0 * sum + part.parse::<f64>().ok()?))?;
    (ply.parse() == Ok(depth)).then_some(leaves.parse::<f64>().ok()? / seconds)
}
