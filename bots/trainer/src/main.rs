//! `scripts/train-house-bots` runs this.

use std::error::Error;
use std::path::Path;

use arena_sdk::Rng;
use arena_trainer::{five, othello};

const USAGE: &str = "usage: arena-trainer gomoku|othello|othello-book FOLDER [SEED]";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let ([what, folder], seed) =
        arguments.split_first_chunk().filter(|(_, seed)| seed.len() <= 1).ok_or(USAGE)?;
    let rng = &mut Rng::new(seed.first().map_or(Ok(1), |seed| seed.parse()).map_err(|_| USAGE)?);
    // Before the work, so that a wrong folder wastes none of it.
    std::fs::create_dir_all(folder).map_err(|error| format!("{folder}: {error}"))?;
    let path = |name: &str| Path::new(folder).join(name);
    match what.as_str() {
        "gomoku" => {
            let mut training = five::Training::new(rng);
            std::fs::write(path("gomoku.bin"), bytemuck::bytes_of(&*training.learn(five::GOMOKU, rng)))?;
            std::fs::write(
                path("renju.bin"),
                bytemuck::bytes_of(&*training.turn_to_renju().learn(five::RENJU, rng)),
            )?;
        }
        "othello" => std::fs::write(path("othello.bin"), othello::learn(othello::SCHEDULE, rng))?,
        "othello-book" => {
            let weights = std::fs::read(path("othello.bin"))
                .map_err(|error| format!("{folder}/othello.bin: {error}"))?;
            std::fs::write(
                path("othello-book.txt"),
                othello::book::grow(&weights, othello::book::SIZE, othello::book::DEPTH),
            )?;
        }
        _ => return Err(USAGE.into()),
    }
    Ok(())
}
