//! `arena record`.

mod convert;
mod opening;
mod show;
mod warnings;

use anyhow::Result;
use clap::Subcommand;

#[derive(Subcommand)]
pub enum Record {
    /// List the games in a file, or show one with its board
    Show(show::Show),
    /// Write games in another format
    Convert(convert::Convert),
}

impl Record {
    pub fn run(self) -> Result<()> {
        match self {
            Record::Show(command) => command.run(),
            Record::Convert(command) => command.run(),
        }
    }
}
