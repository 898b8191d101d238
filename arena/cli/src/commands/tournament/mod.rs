//! `arena tournament`.

mod submit;

use anyhow::Result;
use clap::Subcommand;

use super::play;

#[derive(Subcommand)]
pub enum Tournament {
    /// Play a tournament file here
    Run(play::Run),
    /// Send a tournament file to the server
    Submit(submit::Submit),
}

impl Tournament {
    pub fn run(self) -> Result<()> {
        match self {
            Tournament::Run(command) => command.run(),
            Tournament::Submit(command) => command.run(),
        }
    }
}
