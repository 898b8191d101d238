//! Whether a game costs the same in a large tournament as in a small one, and how much memory that takes.

use std::{fs, io};

use anyhow::{Result, ensure};

use crate::harness::bench::Bench;
use crate::harness::figures::{Target, method, show};
use crate::harness::process::{self, ResourceUsage};
use crate::harness::server::Server;

const SIZES: [u32; 2] = [100_000, 1_000_000];
const MOST_MIB: Target = Target::AtMost(500.0);
const RANDOM_BOT: &[u8] = include_bytes!("../../../../bots/wasm/random.wasm");

#[derive(Clone, Copy)]
pub enum TournamentShape {
    /// Two bots.
    Match,
    /// A round robin in which each pair plays twice. Its totals are as many as its games.
    League,
}

impl TournamentShape {
    /// Writes a tournament of about so many random games. Returns its file's name and its games.
    pub fn write(self, bench: &Bench, games: u32, seed: u32) -> Result<(String, u32)> {
        let (bots, per_pair) = match self {
            TournamentShape::Match => (vec!["house/random".into(); 2], games),
            TournamentShape::League => {
                ((1..=games.isqrt().max(3)).map(|bot| format!("./bot-{bot}.wasm")).collect(), 2)
            }
        };
        for path in bots.iter().filter(|bot: &&String| bot.ends_with(".wasm")) {
            fs::write(bench.folder().join(path), RANDOM_BOT)?;
        }
        // Only games from the book are rated, and the league is there to fill an Elo table.
        let openings = if matches!(self, TournamentShape::League) { "book" } else { "none" };
        let settings = format!("game = 'gomoku'\nopenings = '{openings}'\ngames = {per_pair}\nseed = {seed}");
        fs::write(bench.folder().join("random.toml"), format!("{settings}\nbots = {bots:?}\n"))?;
        let count = bots.len() as u32;
        Ok(("random.toml".into(), per_pair * (count * (count - 1) / 2)))
    }

    fn description(self) -> &'static str {
        match self {
            TournamentShape::Match => "a match of house/random against itself",
            TournamentShape::League => {
                "a round robin of up to 1,000 copies of house/random, with two games for each pair"
            }
        }
    }
}

pub fn local(bench: &Bench) -> Result<()> {
    for shape in [TournamentShape::Match, TournamentShape::League] {
        method(&format!(
            "`arena tournament run --out DIR --json` plays {}, on two cores, once at each size. The whole command is timed, and its \
             output is read. Memory is the most that it had resident.",
            shape.description()
        ));
        let [small, large] = SIZES.map(|games| {
            let (file, games) = shape.write(bench, bench.size(games), 1)?;
            let mut run = bench.arena(&bench.two_cores, &format!("tournament run {file} --out kept --json"));
            let usage = read_games(&mut run, games)?;
            fs::remove_dir_all(bench.folder().join("kept"))?;
            anyhow::Ok((micros_per_game(games, usage.seconds), usage.peak_mib))
        });
        let ((small, _), (large, peak_mib)) = (small?, large?);
        judge_growth(bench, small, large);
        bench.judge("Memory", peak_mib, "MiB", MOST_MIB);
    }
    Ok(())
}

/// Returns the server, and the id of the large tournament.
pub fn on_a_server(bench: &Bench, shape: TournamentShape) -> Result<(Server<'_>, i64)> {
    method(&format!(
        "A new server and its Postgres play {}, on two cores, once at each size. It is timed from its submission until its last \
         game is committed. The large one's games are then exported as JSON. Memory is the most that the process had resident, \
         without Postgres.",
        shape.description()
    ));
    let play = |games| {
        let (server, (file, games)) =
            (Server::on_a_new_folder(bench)?, shape.write(bench, bench.size(games), 1)?);
        let played = server.play(&file)?;
        anyhow::Ok((micros_per_game(games, played.seconds), server, played.id, games))
    };
    let small = play(SIZES[0])?.0;
    let (large, server, id, games) = play(SIZES[1])?;
    judge_growth(bench, small, large);
    let export =
        read_games(&mut server.command(&format!("tournament export {id} --what games --json")), games)?;
    show("Export", export.seconds, "s");
    bench.judge("Memory of the command", export.peak_mib, "MiB", MOST_MIB);
    bench.judge("Memory of the server", server.peak_mib()?, "MiB", MOST_MIB);
    Ok((server, id))
}

fn micros_per_game(games: u32, seconds: f64) -> f64 {
    let micros = 1e6 * seconds / f64::from(games);
    show(&format!("Time for each of {games} games"), micros, "µs");
    micros
}

fn judge_growth(bench: &Bench, small: f64, large: f64) {
    bench.judge("Ratio", large / small, "times", Target::AtMost(1.2));
}

/// Measures a command that must print so many games as JSON.
fn read_games(command: &mut std::process::Command, games: u32) -> Result<ResourceUsage> {
    let mut objects = ObjectCount(0);
    let usage = process::measure(command, &mut objects)?;
    ensure!(objects.0 >= games as usize, "{command:?} printed fewer than {games} games");
    Ok(usage)
}

/// Parsing a gigabyte would take time from what is measured.
struct ObjectCount(usize);

impl io::Write for ObjectCount {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        self.0 += json.iter().filter(|&&byte| byte == b'{').count();
        Ok(json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
