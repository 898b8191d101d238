mod backup;
mod postgres_program;
mod users;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::config::ConfigFile;
use crate::database::DataFolder;
use crate::logging::Log;

#[derive(Subcommand)]
pub enum Admin {
    /// Print an API token, creating the user if absent
    Token(users::Token),
    /// Print a one-time link that sets a user's password
    Password(users::Password),
    /// Write everything that the arena keeps to one file, also while it runs
    Backup(backup::Backup),
    /// Fill an empty database, or a new data folder, from a backup
    Restore(backup::Restore),
}

#[derive(Args)]
struct Common {
    #[command(flatten)]
    data: DataFolder,
    #[command(flatten)]
    file: ConfigFile,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

impl Admin {
    pub fn run(self) -> Result<()> {
        Log::default().start();
        match self {
            Admin::Token(command) => command.run(),
            Admin::Password(command) => command.run(),
            Admin::Backup(command) => command.run(),
            Admin::Restore(command) => command.run(),
        }
    }
}
