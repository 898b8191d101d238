//! A server that holds 1,000 bots and a million games: playing them, starting on them, and showing them.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use serde_json::Value;

use super::scale::{self, TournamentShape};
use crate::harness::bench::Bench;
use crate::harness::figures::{Target, method, percentile, show};
use crate::harness::server::Server;
use crate::harness::stalls::{Stalls, TimeRange, millis};

const REQUESTS: u32 = 200;
const PAUSE: Duration = Duration::from_millis(20);
const KINDS: [&str; 4] = ["Elo table", "tournament", "bot", "owner"];
const ROWS_ON_A_PAGE: usize = 50;

pub fn run(bench: &Bench) -> Result<()> {
    let (mut server, id) = scale::on_a_server(bench, TournamentShape::League)?;
    method(&format!(
        "That server and its Postgres are stopped and started again, and timed until /healthz answers. Median of {}.",
        bench.flags.runs
    ));
    let [seconds] = bench.medians(|| Ok([server.restart()?]))?;
    bench.judge("Start to ready", seconds, "s", Target::AtMost(2.0));
    time_pages(bench, &server, id)
}

/// `id` is the league's, which is finished.
fn time_pages(bench: &Bench, server: &Server, id: i64) -> Result<()> {
    method(&format!(
        "From its start on, a visitor asks for each kind of page {} times, {PAUSE:?} apart, going through the tables' pages and \
         the bots. Each is timed until its last byte: first at rest, and then while the same bots play the league again, which \
         changes the Elo table and fills both cores.",
        bench.size(REQUESTS)
    ));
    let games = server.newest_tournament()?["game_count"].as_u64().unwrap_or(0) as u32;
    let bots = games.isqrt() + 1;
    visit(bench, server, "At rest", id, bots)?;
    let again = server.submit(&TournamentShape::League.write(bench, bots * bots, 2)?.0)?;
    visit(bench, server, "In play", again, bots)?;
    let Value::String(status) = &server.newest_tournament()?["status"] else { return Ok(()) };
    show(&format!("Memory of the server, with that league {status}"), server.peak_mib()?, "MiB");
    Ok(())
}

fn visit(bench: &Bench, server: &Server, when: &str, id: i64, bots: u32) -> Result<()> {
    let (spans, stalls) = Stalls::during(|| ask_in_turn(bench, server, id, bots))?;
    for (kind, spans) in KINDS.into_iter().zip(spans) {
        stalls.judge(bench, &format!("{when}: {kind}"), &spans, 95, 50.0);
        show(&format!("{when}: {kind}: the slowest"), percentile(millis(spans.iter()), 100), "ms");
    }
    Ok(())
}

fn ask_in_turn(bench: &Bench, server: &Server, id: i64, bots: u32) -> Result<[Vec<TimeRange>; KINDS.len()]> {
    let mut spans = KINDS.map(|_| Vec::new());
    for turn in 0..bench.size(REQUESTS) as usize {
        let (page, bot) = (1 + turn % (bots as usize).div_ceil(ROWS_ON_A_PAGE), 1 + turn * 7 % bots as usize);
        let paths = [
            format!("/ratings/gomoku?page={page}"),
            format!("/tournaments/{id}?page={page}"),
            format!("/bots/bench/bot-{bot}"),
            "/people/bench".into(),
        ];
        for (path, spans) in paths.iter().zip(&mut spans) {
            let (began, page) = (Instant::now(), server.get(path)?);
            spans.push(began..Instant::now());
            ensure!(page.contains("bench"), "{path} shows neither the bots nor their owner");
            std::thread::sleep(PAUSE);
        }
    }
    Ok(spans)
}
