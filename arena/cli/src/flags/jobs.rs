//! How many games are played at once.

use arena_playing::default_jobs;
use clap::Args;

const MAX_JOBS: i64 = 1024;

#[derive(Args)]
pub struct Jobs {
    /// Games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=MAX_JOBS))]
    jobs: Option<u16>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.map_or_else(default_jobs, usize::from)
    }
}

/// For a server or a worker, where it may be 0.
pub fn job_count(text: &str) -> Result<usize, String> {
    let count = text.trim().parse().ok().filter(|&count| count <= MAX_JOBS as usize);
    count.ok_or_else(|| format!("write a whole number, at most {MAX_JOBS}"))
}
