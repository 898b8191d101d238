//! `arena tournament`.

mod control;
mod entries;
mod export;
mod invitations;
mod list;
mod status;
mod submit;
mod target;

use anyhow::Result;
use clap::Subcommand;

use super::play;

#[derive(Subcommand)]
pub enum Tournament {
    /// Play a tournament file here
    Run(play::Run),
    /// Send a tournament file to the server
    Submit(submit::Submit),
    /// List the server's tournaments, latest first
    List(list::List),
    /// Show how far one is, and its standings
    Status(status::Status),
    /// Save its standings, games or roster as CSV, JSON or PGN
    Export(export::Export),
    /// Change its name, deadline or start
    Change(control::Change),
    /// Start a scheduled one now
    Start(control::Simple),
    /// Start no more games until it is resumed
    Pause(control::Simple),
    /// Go on after a pause
    Resume(control::Simple),
    /// End it for good; the finished games stand
    Cancel(control::Simple),
    /// Play the games that were set aside again
    Retry(control::Simple),
    /// Add Swiss rounds, or else so many more openings for every pair
    AddRounds(control::AddRounds),
    /// Strike an entrant's games from the table, and give it no more
    Disqualify(control::OfEntrant),
    /// Take a disqualification back
    Reinstate(control::OfEntrant),
    /// Enter a bot of yours
    Enter(entries::Enter),
    /// Take an entry back
    Withdraw(entries::Withdraw),
    /// Show or replace its roster, and see who has not entered
    Roster(entries::Roster),
    /// Print a private tournament's invite links, or revoke them
    Links(invitations::Links),
    /// Remove somebody who has joined a private tournament
    Remove(invitations::Remove),
}

impl Tournament {
    pub fn run(self) -> Result<()> {
        match self {
            Tournament::Run(command) => command.run(),
            Tournament::Submit(command) => command.run(),
            Tournament::List(command) => command.run(),
            Tournament::Status(command) => command.run(),
            Tournament::Export(command) => command.run(),
            Tournament::Change(command) => command.run(),
            Tournament::Start(command) => command.run("start"),
            Tournament::Pause(command) => command.run("pause"),
            Tournament::Resume(command) => command.run("resume"),
            Tournament::Cancel(command) => command.run("cancel"),
            Tournament::Retry(command) => command.run("retry"),
            Tournament::AddRounds(command) => command.run(),
            Tournament::Disqualify(command) => command.run("disqualify"),
            Tournament::Reinstate(command) => command.run("reinstate"),
            Tournament::Enter(command) => command.run(),
            Tournament::Withdraw(command) => command.run(),
            Tournament::Roster(command) => command.run(),
            Tournament::Links(command) => command.run(),
            Tournament::Remove(command) => command.run(),
        }
    }
}
