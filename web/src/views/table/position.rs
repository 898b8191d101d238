//! The board at a table, which is the same for everyone.

use arena_rules::{Color, Point};
use arena_tables::{Hint, Round, Table};
use serde::Serialize;

use crate::views::frames::{self, Choices, Frame};

#[derive(PartialEq, Serialize)]
pub struct PositionView {
    #[serde(flatten)]
    pub head: PositionHead,
    pub frames: Vec<Frame>,
}

/// All but the moves. `static/types.js` mirrors this.
#[derive(PartialEq, Serialize)]
pub struct PositionHead {
    /// The game's number at the table, or 0 before the first.
    game: u32,
    step: usize,
    start: Vec<(Point, Color)>,
    winning_line: Vec<Point>,
    #[serde(flatten)]
    choices: Choices,
    hint: Option<Point>,
}

impl PositionView {
    pub fn new(table: &Table) -> PositionView {
        let ((start, moves), round) = (table.board(), table.round());
        let (frames, position) = frames::replay(start.clone(), moves);
        let head = PositionHead {
            game: round.map_or(0, |round| round.number()),
            step: round.map_or(0, |round| round.step()),
            start: start.stones().collect(),
            winning_line: position.winning_line(),
            choices: table.round_in_play().map(|_| Choices::at(&position)).unwrap_or_default(),
            hint: if let Some(Hint::Given(point)) = round.and_then(Round::hint) { Some(point) } else { None },
        };
        PositionView { head, frames }
    }
}
