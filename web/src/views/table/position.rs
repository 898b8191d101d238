//! The board at a table, which is the same for everyone.

use std::collections::BTreeMap;

use arena_rules::{Color, Point, Position};
use arena_tables::{Hint, Round, Table};
use serde::Serialize;

use crate::views::frames::{self, Frame};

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
    /// `None` unless a game is in play.
    to_move: Option<Color>,
    /// In Othello, each legal move and the discs that it would flip.
    legal: Option<BTreeMap<Point, Vec<Point>>>,
    forbidden: Vec<Point>,
    hint: Option<Point>,
}

impl PositionView {
    pub fn new(table: &Table) -> PositionView {
        let (variant, round) = (table.settings().variant, table.round());
        let (frames, position) = frames::replay(variant, round.map_or(&[], |round| round.referee().moves()));
        let to_move = table.round_in_play().map(|_| position.to_move());
        let with_flips = |point| (point, frames::flips(&position, point));
        let fouls = if to_move == Some(Color::Black) { position.forbidden_points() } else { Vec::new() };
        let head = PositionHead {
            game: round.map_or(0, |round| round.number()),
            step: round.map_or(0, |round| round.step()),
            start: Position::new(variant).stones().collect(),
            winning_line: position.winning_line(),
            to_move,
            legal: to_move
                .and(position.othello())
                .map(|_| position.legal_moves().into_iter().map(with_flips).collect()),
            forbidden: fouls.into_iter().map(|(point, _)| point).collect(),
            hint: if let Some(Hint::Given(point)) = round.and_then(Round::hint) { Some(point) } else { None },
        };
        PositionView { head, frames }
    }
}
