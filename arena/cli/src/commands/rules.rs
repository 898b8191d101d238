use std::io::BufRead;

use anyhow::{Context, Result};
use arena_rules::{Game, Position, othello, parse_moves};
use clap::Args;

use crate::flags::wrong_call;
use crate::output;

#[derive(Args)]
pub struct Perft {
    /// othello
    #[arg(long)]
    game: Game,
    /// Plies; a forced pass is one, and each takes about nine times as long as the last
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=16))]
    depth: u32,
}

impl Perft {
    pub fn run(self) -> Result<()> {
        if self.game != Game::Othello {
            return Err(wrong_call("perft is offered for Othello only; use --game othello"));
        }
        Ok(output::line(othello::Board::START.perft(self.depth))?)
    }
}

/// An empty line is the empty board, so that answers stay level with questions.
pub fn forbidden() -> Result<()> {
    for (line, number) in std::io::stdin().lock().split(b'\n').zip(1..) {
        let points =
            forbidden_after(&String::from_utf8_lossy(&line?)).with_context(|| format!("line {number}"))?;
        output::line(if points.is_empty() { "-".into() } else { points.join(" ") })?;
    }
    Ok(())
}

/// By column, then by row.
fn forbidden_after(moves: &str) -> Result<Vec<String>> {
    let mut position = Position::new(Game::Renju.into());
    position.play_all(&parse_moves(moves)?)?;
    let mut points: Vec<_> = position.forbidden_points().into_iter().map(|(point, _)| point).collect();
    points.sort();
    Ok(points.iter().map(ToString::to_string).collect())
}
