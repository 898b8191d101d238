//! A native Gomocup engine that plays at random, for the peer. It does as little as it can, so as not to slow it.

use std::io::{self, BufRead, Write};

use arena_sdk::Rng;

pub const FLAG: &str = "--be-a-random-engine";

pub fn run() -> io::Result<()> {
    let (mut input, mut out) = (io::stdin().lock(), io::stdout().lock());
    let (mut rng, mut line) = (Rng::new(std::process::id().into()), String::new());
    let mut free: Vec<(u8, u8)> = Vec::new();
    while input.read_line(&mut line)? > 0 {
        let (command, rest) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
        let answer = match command {
            "ABOUT" => Some(r#"name="random""#.to_owned()),
            "START" => {
                let size = rest.parse().map_err(io::Error::other)?;
                free = (0..size).flat_map(|x| (0..size).map(move |y| (x, y))).collect();
                Some("OK".into())
            }
            "BEGIN" | "TURN" | "DONE" => {
                take(&mut free, rest);
                let (x, y) = free.swap_remove(rng.below(free.len()));
                Some(format!("{x},{y}"))
            }
            "END" => break,
            // Between BOARD and DONE.
            stone => {
                take(&mut free, stone);
                None
            }
        };
        answer.map_or(Ok(()), |answer| out.write_all((answer + "\n").as_bytes()))?;
        line.clear();
    }
    Ok(())
}

/// Does nothing unless the text begins with a point.
fn take(free: &mut Vec<(u8, u8)>, text: &str) {
    let mut numbers = text.split(',').map(str::parse);
    if let (Some(Ok(x)), Some(Ok(y))) = (numbers.next(), numbers.next()) {
        free.iter().position(|&point| point == (x, y)).map(|index| free.swap_remove(index));
    }
}
