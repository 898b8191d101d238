mod backup;
mod postgres_program;
mod users;

use anyhow::Result;
use clap::Subcommand;

use crate::output::logging::LogFlags;

#[derive(Subcommand)]
pub enum AdminCommand {
    /// Print an API token, creating the user if absent
    Token(users::Token),
    /// Print a one-time link that sets a user's password
    Password(users::Password),
    /// Write everything that the arena keeps to one file, also while it runs
    Backup(backup::Backup),
    /// Fill an empty database, or a new data folder, from a backup
    Restore(backup::Restore),
}

impl AdminCommand {
    pub fn run(self) -> Result<()> {
        LogFlags::default().start();
        match self {
            AdminCommand::Token(command) => command.run(),
            AdminCommand::Password(command) => command.run(),
            AdminCommand::Backup(command) => command.run(),
            AdminCommand::Restore(command) => command.run(),
        }
    }
}
