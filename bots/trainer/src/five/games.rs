//! The engine's games against itself, and the lessons in them.

use arena_sdk::{Move, Point, Position, Rng, Variant};
use house_search::five::network::UNIT;
use house_search::five::{Engine, WIN, is_proven};
use house_search::{Effort, Style};

use super::sample::Lesson;

/// How often a move is a careless one. Searches meet mostly such positions, so the games must have them too.
const CARELESS: f64 = 0.12;
/// How much of a position's target comes from the next position's, rather than from its own search.
const HINDSIGHT: f32 = 0.7;
/// Long games are mostly dead draws, which teach little.
const LONGEST: usize = 90;

/// A few stones within a small square, anywhere on the board.
pub fn scatter(size: u8, count: usize, rng: &mut Rng) -> Vec<Point> {
    let mut below = |bound: u8| rng.below(bound.into()) as u8;
    let side = 4 + below(4);
    let [left, top] = [(); 2].map(|()| below(size - side + 1));
    (0..count).map(|_| Point::new(left + below(side), top + below(side))).collect()
}

struct Step {
    ply: usize,
    /// From the search, for the side to move.
    chance: f32,
    best: Point,
    /// Whether the search has a use for the network here.
    is_open: bool,
    was_followed: bool,
}

pub fn play(engine: &mut Engine, variant: Variant, nodes: u64, rng: &mut Rng) -> Vec<Lesson> {
    let (mut position, mut moves) = opening(engine, variant, rng);
    let mut steps = Vec::new();
    let careful = Style { sees_threes: false, ..Style::FULL };
    let careless = Style { depth: 1, width: 10, blur: 2 * UNIT, ..careful };
    while position.outcome().is_none() && moves.len() < LONGEST {
        let thought = engine.think(&position, &moves, &careful, rng, &mut Effort::of_nodes(nodes));
        let Some(score) = thought.score else { break };
        let plies_to_the_end = WIN - score.abs() - moves.len() as i32;
        let point = match rng.fraction() < CARELESS {
            true => engine.think(&position, &moves, &careless, rng, &mut Effort::of_nodes(nodes)).point,
            false => thought.point,
        };
        steps.push(Step {
            ply: moves.len(),
            chance: 1.0 / (1.0 + (-score as f32 / UNIT as f32).exp()),
            best: thought.point,
            is_open: engine.has_a_choice(&position, &moves),
            was_followed: point == thought.point && !is_proven(score),
        });
        if plies_to_the_end <= 5 || position.play(point).is_err() {
            break;
        }
        moves.push(point);
    }
    let mut lessons = Vec::new();
    let mut next_chance: Option<f32> = None;
    for step in steps.iter().rev() {
        let later = next_chance.filter(|_| step.was_followed).map_or(step.chance, |chance| 1.0 - chance);
        let chance = step.chance + HINDSIGHT * (later - step.chance);
        next_chance = Some(chance);
        if step.is_open {
            let best = (step.chance > 1e-6).then_some(step.best);
            lessons.push(Lesson { variant, moves: moves[..step.ply].to_vec(), chance, best });
        }
    }
    lessons
}

/// The most even of a few random openings.
fn opening(engine: &mut Engine, variant: Variant, rng: &mut Rng) -> (Position, Vec<Point>) {
    let glance = Style { depth: 1, width: 3, sees_threes: false, ..Style::FULL };
    let candidates = std::iter::repeat_with(|| {
        let (mut position, moves) = (Position::new(variant), scatter(variant.size(), 2 + rng.below(7), rng));
        position.play_all(&moves.iter().copied().map(Move::from).collect::<Vec<_>>()).ok()?;
        let score = engine.think(&position, &moves, &glance, rng, &mut Effort::of_nodes(100)).score?;
        Some((score.abs(), position, moves))
    });
    let best = candidates.flatten().take(4).min_by_key(|&(lead, ..)| lead);
    best.map_or_else(|| (Position::new(variant), Vec::new()), |(_, position, moves)| (position, moves))
}
