//! Learns the evaluation from nothing, by temporal differences in the search's games against itself.

use arena_rules::{Color, Game, Move, Position, Variant};
use arena_sdk::Rng;

use super::board::Board;
use super::evaluation::{FEATURES, Tables, UNIT, Weights};
use super::scatter;
use super::search::{Search, WIN};
use super::threats::{self, Situation};
use crate::regression::{self, Sample, expected_result};

/// For each round: so many games, searched so deep.
const ROUNDS: [(usize, i32); 6] = [(300, 1), (600, 1), (600, 2), (900, 2), (1500, 2), (4800, 2)];
const ROOT_WIDTH: usize = 12;
const LONGEST_GAME: usize = 36;
/// How much of a position's target comes from later in the game, rather than from its own search.
const HINDSIGHT: f64 = 0.85;

pub fn learn(game: Game) -> Weights {
    let mut rng = Rng::new(game as u64);
    let mut weights = Weights([vec![0.0; FEATURES], vec![0.0; FEATURES]]);
    let variants: Vec<Variant> = game.sizes().flat_map(|size| Variant::new(game, size)).collect();
    for (games, depth) in ROUNDS {
        let tables = Tables::new(&weights);
        let mut samples = [Vec::new(), Vec::new()];
        for &variant in &variants {
            let (mut board, mut search) = (Board::new(variant, &tables), Search::new());
            for _ in 0..games / variants.len() {
                board.set_up(&random_start(variant, &mut rng));
                for (mover, sample) in play_out(&mut board, &mut search, depth) {
                    samples[if game == Game::Renju { mover.index() } else { 0 }].push(sample);
                }
            }
        }
        for (weights, samples) in weights.0.iter_mut().zip(&samples) {
            (0..3).for_each(|_| regression::improve(weights, samples));
        }
        eprintln!("{game}: learnt from {} positions", samples.iter().map(Vec::len).sum::<usize>());
        // Only Renju treats the colours differently.
        if game != Game::Renju {
            weights.0[1] = weights.0[0].clone();
        }
    }
    weights
}

fn random_start(variant: Variant, rng: &mut Rng) -> Position {
    loop {
        let stones = scatter::stones(variant.size(), 2 + rng.below(6), rng);
        let mut position = Position::new(variant);
        if position.play_all(&stones.into_iter().map(Move::from).collect::<Vec<_>>()).is_ok() {
            return position;
        }
    }
}

/// A sample for each position of one game that a leaf of the search would evaluate.
fn play_out(board: &mut Board, search: &mut Search, depth: i32) -> Vec<(Color, Sample)> {
    let mut turns = Vec::new();
    while turns.len() < LONGEST_GAME {
        let best = search.best(board, depth, ROOT_WIDTH);
        let is_quiet = matches!(threats::situation(board), Situation::Free) && !threats::wins(board, 0);
        let result = expected_result(f64::from(best.score) / f64::from(UNIT));
        turns.push((board.to_move(), is_quiet.then(|| board.features()), result));
        match best.cell {
            Some(at) if best.score.abs() < WIN => board.play(at),
            _ => break,
        }
    }
    let mut later: Option<f64> = None;
    let sample = |(mover, features, searched): (Color, Option<Vec<f32>>, f64)| {
        let result = later.map_or(searched, |later| (1.0 - HINDSIGHT) * searched - HINDSIGHT * later);
        later = Some(result);
        Some((mover, Sample { features: features?, result }))
    };
    turns.into_iter().rev().filter_map(sample).collect()
}
