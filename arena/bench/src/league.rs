//! A server that holds 1,000 bots and a million games: playing them, starting on them, and showing them.

use anyhow::Result;

use crate::bench::Bench;
use crate::figures::{Target, method};
use crate::pages;
use crate::scale::{self, Shape};

pub fn run(bench: &Bench) -> Result<()> {
    let (mut server, id) = scale::on_a_server(bench, Shape::League)?;
    method(&format!(
        "That server and its Postgres are stopped and started again, and timed until /healthz answers. Median of {}.",
        bench.settings.runs
    ));
    let [seconds] = bench.medians(|| Ok([server.restart()?]))?;
    bench.judge("Start to ready", seconds, "s", Target::AtMost(2.0));
    pages::run(bench, &server, id)
}
