//! What every benchmark is given: the programs, a scratch folder and the sizes.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use clap::Args;
use tempfile::TempDir;

use super::figures::{Target, median};
use super::process::{self, Cores};

#[derive(Args)]
pub struct BenchFlags {
    /// c-gomoku-cli, already built
    #[arg(long, value_name = "PATH", value_parser = program)]
    pub peer: Option<PathBuf>,
    /// Edax, already built, with its data folder beside it
    #[arg(long, value_name = "PATH", value_parser = program)]
    pub edax: Option<PathBuf>,
    /// How many runs a median is taken of
    #[arg(long, value_name = "N", default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..100))]
    pub runs: u32,
    /// Divide the games, people and times by so much, for a quick look that judges no target
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    shrink: u32,
    /// The binary to measure
    #[arg(long, value_name = "PATH", env = "ARENA_BIN", value_parser = program)]
    arena: PathBuf,
    /// `bots/search/examples/native.rs`, built for any processor
    #[arg(long, hide = true, env = "ARENA_PLAIN_SEARCH", value_parser = program)]
    pub plain_search: PathBuf,
    /// The same, built for this one
    #[arg(long, hide = true, env = "ARENA_TUNED_SEARCH", value_parser = program)]
    pub tuned_search: PathBuf,
}

fn program(path: &str) -> Result<PathBuf, String> {
    let found = fs::canonicalize(path).map_err(|error| error.to_string())?;
    if found.is_file() { Ok(found) } else { Err("give the program itself, not its folder".into()) }
}

pub struct Bench {
    pub flags: BenchFlags,
    pub one_core: Cores,
    pub two_cores: Cores,
    folder: TempDir,
}

impl Bench {
    pub fn new(flags: BenchFlags) -> Result<Bench> {
        ensure!(
            cfg!(target_os = "linux"),
            "the benchmarks need Linux, to pin programs and read their memory"
        );
        process::allow_every_open_file()?;
        let folder = TempDir::with_prefix("arena-bench-").context("cannot make a scratch folder")?;
        // Under root, Postgres runs as another user.
        fs::set_permissions(&folder, Permissions::from_mode(0o755))?;
        Ok(Bench { flags, one_core: Cores::first(1)?, two_cores: Cores::first(2)?, folder })
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    /// An even number, since games come in pairs.
    pub fn size(&self, full: u32) -> u32 {
        (full / self.flags.shrink).max(2).next_multiple_of(2)
    }

    /// `arena` with these words, in the scratch folder, and with none of the user's settings or servers.
    pub fn arena(&self, cores: &Cores, words: &str) -> Command {
        let mut command = cores.command(&self.flags.arena);
        let names = std::env::vars_os().map(|(name, _)| name);
        for name in
            names.filter(|name| name.as_encoded_bytes().starts_with(b"ARENA_") && name != "ARENA_PG_BIN")
        {
            command.env_remove(name);
        }
        command.env_remove("DATABASE_URL").env("ARENA_CONFIG", self.folder().join("no-config"));
        command.args(words.split_whitespace()).current_dir(self.folder());
        command
    }

    /// The median of each of several measurements. They take turns, so that noise falls on all alike.
    pub fn medians<const N: usize>(&self, mut run: impl FnMut() -> Result<[f64; N]>) -> Result<[f64; N]> {
        let runs = (0..self.flags.runs).map(|_| run()).collect::<Result<Vec<_>>>()?;
        Ok(std::array::from_fn(|index| median(runs.iter().map(|run| run[index]).collect())))
    }

    /// Prints a figure beside its target.
    pub fn judge(&self, what: &str, value: f64, unit: &str, target: Target) {
        let verdict = match target.holds_for(value) {
            _ if self.flags.shrink > 1 => "not judged at this size",
            true => "holds",
            false => "MISSED",
        };
        println!("{}   target {target}: {verdict}", super::figures::line(what, value, unit));
    }
}
