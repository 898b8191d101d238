//! The `arena` command. Exit 0: done; 1: failed; 2: wrong call.

mod client;
mod commands;
mod database;
mod files;
mod flags;
mod local_bots;
mod multipart;
mod output;
mod runtime;

use std::io::ErrorKind;
use std::process::ExitCode;

use clap::{Parser, Subcommand};
use commands::{admin, ask, play, push, rules, serve, submit, worker};
use flags::WrongCall;

/// An arena for Gomoku, Renju and Othello bots
#[derive(Parser)]
#[command(name = "arena", version)]
enum Command {
    /// Run the site, its API and a worker
    Serve(serve::Serve),
    /// Play queued games from DATABASE_URL
    Worker(worker::Work),
    /// Manage the arena on this machine
    #[command(subcommand)]
    Admin(Admin),
    /// Play two bots against each other, here
    Match(Box<play::Match>),
    /// Play a round robin, here or on a server
    #[command(subcommand)]
    Tournament(Tournament),
    /// Upload a bot, or ask it for a move
    #[command(subcommand)]
    Bot(Bot),
    /// Question the rules
    #[command(subcommand)]
    Rules(Rules),
}

#[derive(Subcommand)]
enum Admin {
    /// Print an API token, creating the user if absent
    Token(admin::Token),
    /// Print a one-time link, at ARENA_URL, that sets a user's password
    Password(admin::Password),
}

#[derive(Subcommand)]
enum Tournament {
    /// Play a tournament file here
    Run(play::Run),
    /// Send a tournament file to the server at ARENA_URL
    Submit(submit::Submit),
}

#[derive(Subcommand)]
enum Bot {
    /// Upload a module to the server at ARENA_URL
    Push(push::Push),
    /// Ask a bot for one move
    Ask(Box<ask::Ask>),
}

#[derive(Subcommand)]
enum Rules {
    /// Count the positions so many plies from the start
    Perft(rules::Perft),
    /// For each Renju move list on standard input, print Black's forbidden points, or -
    Forbidden,
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Serve(command) => command.run(),
        Command::Worker(command) => command.run(),
        Command::Admin(Admin::Token(command)) => command.run(),
        Command::Admin(Admin::Password(command)) => command.run(),
        Command::Match(command) => command.run(),
        Command::Tournament(Tournament::Run(command)) => command.run(),
        Command::Tournament(Tournament::Submit(command)) => command.run(),
        Command::Bot(Bot::Push(command)) => command.run(),
        Command::Bot(Bot::Ask(command)) => command.run(),
        Command::Rules(Rules::Perft(command)) => command.run(),
        Command::Rules(Rules::Forbidden) => rules::forbidden(),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads our output, such as `head`, has had enough.
        Err(error)
            if error
                .downcast_ref::<std::io::Error>()
                .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("error: {}", output::without_escapes(&format!("{error:#}")));
            ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
        }
    }
}
