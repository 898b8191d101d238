//! The board at a table, which is the same for everyone.

use arena_rules::{Color, Point};
use arena_tables::{Hint, Table, TableGame};
use serde::Serialize;

use crate::shared::game::frames::{self, Frame, LegalMoves};

#[derive(PartialEq, Serialize)]
pub struct PositionView {
    #[serde(flatten)]
    pub head: PositionHead,
    pub frames: Vec<Frame>,
}

/// All but the moves. `static/play/types.js` mirrors this.
#[derive(PartialEq, Serialize)]
pub struct PositionHead {
    /// The game's number at the table, or 0 before the first.
    game: u32,
    step: usize,
    start: Vec<(Point, Color)>,
    winning_line: Vec<Point>,
    #[serde(flatten)]
    choices: LegalMoves,
    hint: Option<Point>,
}

impl PositionView {
    pub fn new(table: &Table) -> PositionView {
        let ((start, moves), game) = (table.board(), table.game());
        let (frames, position) = frames::replay(start.clone(), moves);
        let hint = game.and_then(TableGame::hint);
        let head = PositionHead {
            game: game.map_or(0, |game| game.number()),
            step: game.map_or(0, |game| game.step()),
            start: start.stones().collect(),
            winning_line: position.winning_line(),
            choices: table.game_in_play().map(|_| LegalMoves::at(&position)).unwrap_or_default(),
            hint: if let Some(Hint::Given(point)) = hint { Some(point) } else { None },
        };
        PositionView { head, frames }
    }
}
