use std::collections::BTreeSet;
use std::io::BufRead;

use anyhow::{Context, Result};
use arena_rules::{Color, Game, Move, Position, othello, parse_moves};
use clap::Args;

use crate::output;
use crate::usage::usage_error;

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
            return Err(usage_error("perft is offered for Othello only; use --game othello"));
        }
        output::line(othello::Board::START.perft(self.depth))
    }
}

/// Answers stay level with questions: a blank line is the empty board, unless only blank lines follow.
pub fn forbidden() -> Result<()> {
    let (mut read, mut answered) = (0, 0);
    for chunk in std::io::stdin().lock().split(b'\n') {
        let text = String::from_utf8_lossy(&chunk?).into_owned();
        for line in text.strip_suffix('\r').unwrap_or(&text).split('\r') {
            read += 1;
            if read == 1 || !line.trim().is_empty() {
                let points = forbidden_after(line).with_context(|| format!("line {read}"))?;
                output::line(format_args!("{}{points}", "-\n".repeat(read - answered - 1)))?;
                answered = read;
            }
        }
    }
    Ok(())
}

/// The stones are only placed, so that any position can be asked about. Points go by column, then row.
fn forbidden_after(moves: &str) -> Result<String> {
    let colored = parse_moves(moves)?.into_iter().zip(Color::BOTH.into_iter().cycle());
    let mut last = Move::Pass;
    let stones = colored
        .inspect(|&(entry, _)| last = entry)
        .filter_map(|(entry, color)| Some((entry.point()?, color)));
    let position = Position::with_stones(Game::Renju.into(), stones, Color::Black)
        .with_context(|| format!("cannot place {last}"))?;
    let points: BTreeSet<_> = position.forbidden_points().into_iter().map(|(point, _)| point).collect();
    let names: Vec<_> = points.iter().map(ToString::to_string).collect();
    Ok(if names.is_empty() { "-".into() } else { names.join(" ") })
}
