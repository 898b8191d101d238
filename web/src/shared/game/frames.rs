//! Moves as frames that a browser can step through without knowing the rules.

use std::collections::BTreeMap;

use arena_records::review::Severity;
use arena_rules::{Color, Move, Point, Position, othello};
use serde::Serialize;
use serde_json::{Value, json};

/// `static/shared/board/types.js` mirrors this.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    #[serde(rename = "move")]
    entry: Move,
    color: Color,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    flips: Vec<Point>,
    /// The time used, and what a bot reported.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// What a bot logged, for a reader who may see it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub log: String,
    /// What the game's file says of it.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub comment: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub review: Option<FrameReview>,
}

/// What a review makes of one move.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct FrameReview {
    pub sentence: String,
    /// Only a mistake has these.
    #[serde(rename = "gravity")]
    pub severity: Option<Severity>,
    pub better: Option<Point>,
}

/// The frames, and the position after them.
pub fn replay(mut position: Position, moves: &[Move]) -> (Vec<Frame>, Position) {
    let first = position.to_move().index();
    let frames = moves.iter().enumerate().map(|(ply, &entry)| {
        let flips = entry.point().map(|point| flips(&position, point)).unwrap_or_default();
        if let Some(Err(cause)) = entry.point().map(|point| position.play(point)) {
            tracing::error!("the stored move {entry} is illegal: {cause}");
        }
        // Passes are in the list, so the colours alternate.
        let color = Color::BOTH[(first + ply) % 2];
        Frame { entry, color, flips, detail: None, log: String::new(), comment: String::new(), review: None }
    });
    (frames.collect(), position)
}

/// What a page must know to let someone move. `static/shared/board/types.js` mirrors this.
#[derive(Default, PartialEq, Serialize)]
pub struct LegalMoves {
    /// `None` unless a move is due.
    to_move: Option<Color>,
    /// In Othello, each legal move and the discs that it would flip.
    legal: Option<BTreeMap<Point, Vec<Point>>>,
    forbidden: Vec<Point>,
}

impl LegalMoves {
    pub fn at(position: &Position) -> LegalMoves {
        if position.outcome().is_some() {
            return LegalMoves::default();
        }
        let (to_move, with_flips) = (position.to_move(), |point| (point, flips(position, point)));
        let fouls = if to_move == Color::Black { position.forbidden_points() } else { Vec::new() };
        LegalMoves {
            to_move: Some(to_move),
            legal: position.othello().map(|_| position.legal_moves().into_iter().map(with_flips).collect()),
            forbidden: fouls.into_iter().map(|(point, _)| point).collect(),
        }
    }
}

/// The discs that the side to move would turn by taking this point.
fn flips(position: &Position, point: Point) -> Vec<Point> {
    let turned = position.othello().map_or(0, |board| board.flips(othello::square(point)));
    othello::squares(turned).map(othello::point).collect()
}

/// `head`, with only the frames from the first that the browser lacks; `from` is that frame's number.
pub fn update(head: &impl Serialize, had: &[Frame], frames: &[Frame]) -> Value {
    let from = had.iter().zip(frames).take_while(|(had, has)| had == has).count();
    let mut message = json!(head);
    message["from"] = from.into();
    message["frames"] = json!(frames[from..]);
    message
}
