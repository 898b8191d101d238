use arena_sdk::{Move, Point};

/// What a search came to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thought {
    pub point: Point,
    /// For the side to move, in the units of the game's engine. There is none if there was no time to search.
    pub score: Option<i32>,
    /// In plies.
    pub depth: i32,
    /// The expected moves, from `point` on.
    pub line: Vec<Move>,
}

impl Thought {
    pub(crate) fn at_a_glance(point: Point) -> Thought {
        Thought { point, score: None, depth: 0, line: vec![point.into()] }
    }
}
