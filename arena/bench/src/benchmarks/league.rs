//! A server that holds 1,000 bots and a million games: playing them, starting on them, and showing them.

use anyhow::Result;

use super::pages;
use super::scale::{self, TournamentShape};
use crate::harness::bench::Bench;
use crate::harness::figures::{Target, method};

pub fn run(bench: &Bench) -> Result<()> {
    let (mut server, id) = scale::on_a_server(bench, TournamentShape::League)?;
    method(&format!(
        "That server and its Postgres are stopped and started again, and timed until /healthz answers. Median of {}.",
        bench.flags.runs
    ));
    let [seconds] = bench.medians(|| Ok([server.restart()?]))?;
    bench.judge("Start to ready", seconds, "s", Target::AtMost(2.0));
    pages::run(bench, &server, id)
}
