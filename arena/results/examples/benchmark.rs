//! Times reading and fitting a CSV: `cargo run --release -p arena-results --example benchmark -- [BOTS] [GAMES]`.
//! Each game's opponents are drawn at random, so that most bots meet, which is the slowest case.

use std::time::Instant;

use arena_ratings::{RatingModel, Sprt, SprtModel};
use arena_results::{ResultsError, ResultsOptions};

#[path = "../../ratings/tests/ratings/simulation.rs"]
#[allow(dead_code)]
mod simulation;

fn main() -> Result<(), ResultsError> {
    let argument = |place| std::env::args().nth(place).map(|text| text.parse().expect("a whole number"));
    let (bots, games): (usize, usize) = (argument(1).unwrap_or(1000), argument(2).unwrap_or(1_000_000));
    let planted = |bot: usize| 1000.0 + 1000.0 * bot as f64 / (bots - 1) as f64;
    let play = simulation::Play { advantage: 50.0, draws: 0.3, biased: 0.0 };
    let (mut dice, mut text) = (simulation::Dice::new(), String::from("black,white,result\n"));
    for _ in 0..games {
        let black = (dice.roll() * bots as f64) as usize;
        let white = (black + 1 + (dice.roll() * (bots - 1) as f64) as usize) % bots;
        let result = ["black", "draw", "white"][play.pair(planted(black) - planted(white), &mut dice)[0]];
        text += &format!("bot-{black:05},bot-{white:05},{result}\n");
    }

    let start = Instant::now();
    let file = arena_results::read(text.as_bytes(), &ResultsOptions::default())?;
    let read = start.elapsed();
    let fit = RatingModel::default().fit(&file.results);
    println!("{bots} bots, {games} games: read in {read:.2?}, fitted in {:.2?}", start.elapsed() - read);
    let ratings = fit.ratings.iter().enumerate();
    let covered = ratings.filter(|&(bot, rating)| (rating.low..rating.high).contains(&planted(bot))).count();
    println!("{covered} intervals cover the planted rating");

    for model in [SprtModel::Logistic, SprtModel::Normalized] {
        let (sprt, mut counts, start) =
            (Sprt { elo0: 0.0, elo1: 5.0, alpha: 0.05, beta: 0.05, model }, [0; 5], Instant::now());
        for _ in 0..100_000 {
            counts[dice.pick(&[0.05, 0.2, 0.5, 0.2, 0.05])] += 1;
            std::hint::black_box(sprt.llr(&counts));
        }
        println!("one {model} log-likelihood ratio: {:.1?}", start.elapsed() / 100_000);
    }
    Ok(())
}
