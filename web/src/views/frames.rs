//! Moves as frames that a browser can step through without knowing the rules.

use arena_rules::{Color, Move, Point, Position, Variant, othello};
use serde::Serialize;
use serde_json::{Value, json};

/// `static/types.js` mirrors this.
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
}

/// The frames, and the position after them.
pub fn replay(variant: Variant, moves: &[Move]) -> (Vec<Frame>, Position) {
    let mut position = Position::new(variant);
    let frames = moves.iter().enumerate().map(|(ply, &entry)| {
        let flips = entry.point().map(|point| flips(&position, point)).unwrap_or_default();
        if let Some(Err(cause)) = entry.point().map(|point| position.play(point)) {
            tracing::error!("the stored move {entry} is illegal: {cause}");
        }
        // Passes are in the list, so the colours alternate.
        Frame { entry, color: Color::BOTH[ply % 2], flips, detail: None, log: String::new() }
    });
    (frames.collect(), position)
}

/// The discs that the side to move would turn by taking this point.
pub fn flips(position: &Position, point: Point) -> Vec<Point> {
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
