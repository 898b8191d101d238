//! Says how level an opening is, by the engines of house/search.

use arena_rules::{Game, Point, Position, Variant};
use arena_sdk::Rng;
use house_search::{Effort, Style, five, othello};

const TABLE_BYTES: usize = 4 << 20;

/// An opening passes if a search of so many nodes finds it within `margin` of level.
struct Filter {
    nodes: u64,
    margin: i32,
}

/// In hundredths of the logarithm of the odds: 20 is a score of 55%.
const FIVE_FILTERS: [Filter; 4] = [
    Filter { nodes: 100, margin: 50 },
    Filter { nodes: 1_500, margin: 30 },
    Filter { nodes: 10_000, margin: 22 },
    Filter { nodes: 50_000, margin: 20 },
];
/// In hundredths of a disc.
const OTHELLO_FILTERS: [Filter; 3] = [
    Filter { nodes: 1_000, margin: 400 },
    Filter { nodes: 20_000, margin: 250 },
    Filter { nodes: 200_000, margin: 200 },
];

pub enum Judge {
    Five(five::Engine),
    Othello(Box<othello::Engine>),
}

impl Judge {
    pub fn new(variant: Variant) -> Judge {
        match variant.game() {
            Game::Othello => Judge::Othello(Box::new(othello::Engine::new(TABLE_BYTES))),
            _ => Judge::Five(five::Engine::new(variant, TABLE_BYTES)),
        }
    }

    /// The cheap searches turn most openings away.
    pub fn finds_level(&mut self, position: &Position, moves: &[Point]) -> bool {
        let filters: &[Filter] = if position.othello().is_some() { &OTHELLO_FILTERS } else { &FIVE_FILTERS };
        let passes = |filter: &Filter| {
            self.lead(position, moves, filter.nodes).is_some_and(|lead| lead.abs() <= filter.margin)
        };
        position.legal_moves().len() > 1 && filters.iter().all(passes)
    }

    fn lead(&mut self, position: &Position, moves: &[Point], nodes: u64) -> Option<i32> {
        let (style, rng, effort) =
            (Style { has_book: false, ..Style::FULL }, &mut Rng::new(0), &mut Effort::of_nodes(nodes));
        Some(match self {
            Judge::Five(engine) => {
                five::in_hundredths(engine.think(position, moves, &style, rng, effort).score?, position)
            }
            Judge::Othello(engine) => {
                othello::in_hundredths(engine.think(position.othello()?, &style, rng, effort).score?)
            }
        })
    }
}
