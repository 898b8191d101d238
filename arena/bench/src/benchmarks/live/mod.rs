//! People and spectators on sockets. This process plays them all: the people on one thread, and the spectators on another.

mod page;
mod table;

use std::time::Duration;

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use table::{Delays, Table};
use tokio::time::Instant;

use crate::harness::bench::Bench;
use crate::harness::figures::{Target, method, percentile, show};
use crate::harness::server::Server;
use crate::harness::stalls::{Stalls, millis};

pub const SPECTATORS: u32 = 5000;
pub const GAMES: u32 = 500;
const GAMES_BESIDE_A_TOURNAMENT: u32 = 50;
const MOVES: u32 = 40;
const MOVE_INTERVAL: Duration = Duration::from_secs(1);

pub fn crowd(bench: &Bench, games: u32, spectators: u32) -> Result<()> {
    let moves = bench.size(MOVES);
    method(&format!(
        "Games between guests: {games}, on the clock, each at a move a second for {moves} moves. Visitors who watch \
         the first: {spectators}. A move is timed from just before it is sent until each other socket at its table has it. The server and \
         Postgres have two cores; on a machine with no more, this client shares them."
    ));
    let server = Server::on_a_new_folder(bench)?;
    let (Delays { acknowledged, to_opponents, to_spectators, lost }, stalls) =
        play(&server, games, moves, spectators)?;
    let audiences = [("To spectators", to_spectators, spectators), ("To opponents", to_opponents, games)];
    for (what, spans, _) in audiences.into_iter().filter(|&(.., count)| count > 0) {
        stalls.judge(bench, what, &spans, 99, 100.0);
    }
    show("Acknowledged: 99th percentile", percentile(millis(acknowledged.iter()), 99), "ms");
    bench.judge("Moves that some socket never got", lost as f64, "", Target::AtMost(0.0));
    bench.judge("Memory of the server", server.peak_mib()?, "MiB", Target::AtMost(1024.0));
    Ok(())
}

pub fn busy(bench: &Bench) -> Result<()> {
    let [games, moves] = [GAMES_BESIDE_A_TOURNAMENT, MOVES].map(|full| bench.size(full));
    method(&format!(
        "A tournament fills the server's two cores: first with searching bots, then with random ones, which also keep Postgres \
         busy. Pairs of guests play {games} games, each at a move a second for {moves} moves. A move is timed from just before it is \
         sent until the server says that it is committed."
    ));
    for bot in ["house/search", "house/random"] {
        let (server, games_of_bots) = (Server::on_a_new_folder(bench)?, bench.size(1_000_000).max(20_000));
        let file = format!("game = 'gomoku'\ngames = {games_of_bots}\nbots = ['{bot}', '{bot}']\n");
        std::fs::write(bench.folder().join("busy.toml"), file)?;
        server.submit("busy.toml")?;
        let (Delays { acknowledged, .. }, stalls) = play(&server, games, moves, 0)?;
        let tournament = server.newest_tournament()?;
        ensure!(tournament["status"] == "running", "the tournament did not last: {tournament}");
        stalls.judge(bench, &format!("Beside {bot}"), &acknowledged, 99, 50.0);
    }
    Ok(())
}

/// The spectators watch the first game. The games' moves are spread evenly over each second.
fn play(server: &Server, games: u32, moves: u32, spectators: u32) -> Result<(Delays, Stalls)> {
    let tables = (0..games).map(|seed| Table::open(server, moves, seed)).collect::<Result<Vec<_>>>()?;
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let audience = tokio::runtime::Builder::new_multi_thread().worker_threads(1).enable_all().build()?;
    let playing = async {
        let mut seated = Vec::new();
        for (table, spectators) in
            tables.into_iter().zip([spectators].into_iter().chain(std::iter::repeat(0)))
        {
            seated.push(table.seat(server.address(), spectators, audience.handle()).await?);
        }
        let start = Instant::now() + 2 * MOVE_INTERVAL;
        let playing = seated
            .into_iter()
            .zip(0..)
            .map(|(table, index)| table.play(start + MOVE_INTERVAL * index / games, MOVE_INTERVAL));
        let played = try_join_all(playing.map(tokio::spawn)).await?;
        played.into_iter().try_fold(Delays::default(), |all, more| Ok(all.and(more?)))
    };
    Stalls::during(|| runtime.block_on(playing))
}
