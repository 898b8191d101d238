use std::path::PathBuf;

use arena_playing::default_jobs;
use clap::Args;

use crate::flags::{MAX_JOBS, SandboxFlags};

#[derive(Args)]
pub struct RunFlags {
    /// Keep the games in this folder; run again with the same one to resume
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Resume with the modules that --out has kept, though their files have changed since
    #[arg(long, requires = "out")]
    pub kept_modules: bool,
    /// Save all that engines are told and write, in this folder
    #[arg(long, value_name = "DIR")]
    pub transcripts: Option<PathBuf>,
    /// Show the games in a browser, at a free port or with --watch=PORT, until Ctrl-C
    #[arg(long, value_name = "PORT", num_args = 0..=1, require_equals = true, default_missing_value = "0")]
    pub watch: Option<u16>,
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
    /// Check the settings and the bots, estimate games, time and disk, and play nothing
    #[arg(long)]
    pub dry_run: bool,
    /// Print the games and standings as JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub sandbox: SandboxFlags,
}

impl RunFlags {
    pub fn jobs(&self) -> usize {
        self.jobs.map_or_else(default_jobs, usize::from)
    }
}
