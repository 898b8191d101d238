//! The engine's games against itself, and the lessons in them.

use arena_sdk::Rng;
use arena_sdk::othello::{self, Board};
use house_search::othello::evaluation::DISC;
use house_search::othello::{EXACT, Engine};
use house_search::{Effort, Style};

/// So many empty squares are solved exactly.
const SOLVED: u32 = 11;
/// The engine never evaluates with fewer.
const FEWEST_EMPTIES: u32 = 7;
/// How often a move is random. Searches meet mostly such positions, so the games must have them too.
const CARELESS: f64 = 0.06;
/// How much of a position's target comes from the next position's, rather than from its own search.
const HINDSIGHT: f32 = 0.7;

#[derive(Clone, Copy)]
pub struct Lesson {
    pub board: Board,
    /// In discs, for the side to move.
    pub lead: f32,
}

struct Step {
    lesson: Lesson,
    /// What turns the next position's lead into this one's, unless the move was careless.
    sign: Option<f32>,
}

pub fn play(engine: &mut Engine, depth: i32, rng: &mut Rng) -> Vec<Lesson> {
    let (mut board, mut steps) = (Board::START, Vec::new());
    let random_plies = 2 + rng.below(12);
    let empties = |board: Board| (board.own | board.opponent).count_zeros();
    while board.moves() != 0 && empties(board) >= FEWEST_EMPTIES {
        let style = Style {
            depth: if empties(board) <= SOLVED { EXACT } else { depth },
            has_book: false,
            ..Style::FULL
        };
        let thought = engine.think(board, &style, rng, &mut Effort::of_nodes(u64::MAX));
        let lesson = Lesson { board, lead: thought.score.unwrap_or(0) as f32 / DISC as f32 };
        let best = othello::square(thought.point);
        let square = match steps.len() < random_plies || rng.fraction() < CARELESS {
            true => rng.pick(&othello::squares(board.moves()).collect::<Vec<_>>()),
            false => best,
        };
        board = board.play(square);
        let passes = board.moves() == 0;
        if passes {
            board = board.pass();
        }
        steps.push(Step { lesson, sign: (square == best).then_some(if passes { 1.0 } else { -1.0 }) });
    }
    let mut next_lead = None;
    let with_hindsight = |Step { mut lesson, sign }| {
        if let Some((sign, next_lead)) = Option::zip(sign, next_lead) {
            lesson.lead += HINDSIGHT * (sign * next_lead - lesson.lead);
        }
        next_lead = Some::<f32>(lesson.lead);
        lesson
    };
    steps.into_iter().rev().map(with_hindsight).collect()
}
