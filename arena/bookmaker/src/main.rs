//! Makes the books in `arena/tournaments/books`, for `scripts/build-books`.
//!
//! Nothing here reads a clock, and all arithmetic is exactly rounded, so the output depends on the arguments alone.

mod five;
mod othello;
mod regression;
mod selection;

use std::error::Error;
use std::process::ExitCode;

use arena_rules::{Game, Variant};

const USAGE: &str = "usage: arena-bookmaker learn gomoku|renju > WEIGHTS
       arena-bookmaker book gomoku|renju SIZE COUNT WEIGHTS > BOOK
       arena-bookmaker book othello COUNT > BOOK";

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match run(&arguments.iter().map(String::as_str).collect::<Vec<_>>()) {
        Ok(text) => {
            print!("{text}");
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[&str]) -> Result<String, Box<dyn Error>> {
    match *arguments {
        ["learn", game @ ("gomoku" | "renju")] => Ok(five::learn(game.parse()?).to_string()),
        ["book", game @ ("gomoku" | "renju"), size, count, path] => {
            let variant = Variant::new(game.parse()?, size.parse()?)?;
            let weights = std::fs::read_to_string(path).map_err(|error| format!("{path}: {error}"))?;
            let tables = five::Tables::new(&weights.parse()?);
            Ok(selection::book(variant, count.parse()?, &mut five::Judge::new(variant, &tables)))
        }
        ["book", "othello", count] => {
            Ok(selection::book(Game::Othello.into(), count.parse()?, &mut othello::Judge))
        }
        _ => Err(USAGE.into()),
    }
}
